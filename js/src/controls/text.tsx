import { useImperativeHandle, useRef } from "preact/hooks";
import { isTyping } from "../keys";
import type { ControlState, TextView } from "../protocol";
import { asText } from "../stored";
import { TextBox } from "../textbox";
import type { Control } from "./control";

export const hasText = (state: { text: string }) => /\S/.test(state.text);
export const quoted = (state: { text: string }) =>
  `“${state.text.trim().replace(/^(.{100}).+/su, "$1…")}”`;

/** Called on a keydown, it makes the browser type that key at the end of the box. */
export function typeInto(target?: HTMLElement | null) {
  const box = target as HTMLTextAreaElement;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  return false;
}

export const text: Control<TextView, ControlState & { text: string }> = {
  // The stored format has the same fields for typed answers as for choices.
  mend: (stored) => ({ picks: [], text: asText(stored.text), several: false }),
  isFilled: hasText,
  hasText,
  summary: quoted,
  Field({ view, state, edit, problem, ids, handle, store }) {
    const box = useRef<HTMLTextAreaElement>(null);
    useImperativeHandle(handle, () => ({
      focusTarget: () => box.current,
      onKey: (event) => isTyping(event) && typeInto(box.current),
    }));
    return (
      <TextBox
        box={box}
        text={state.text}
        onText={(text) => edit({ text })}
        placeholder={view.placeholder}
        readOnly={store.sending}
        aria-label="Custom answer"
        aria-describedby={`${ids.text} ${ids.problem}`}
        aria-invalid={!!problem}
        data-roomy={view.roomy}
        data-kind={view.kind}
      />
    );
  },
};
