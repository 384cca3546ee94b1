import { useImperativeHandle, useRef } from "preact/hooks";
import type { ControlState, TextView } from "../protocol";
import { asText } from "../storage";
import { TextBox } from "../textbox";
import type { Control } from "./control";

export const hasText = (state: { text: string }) => /\S/.test(state.text);
export const quoted = (state: { text: string }) =>
  `“${state.text.trim().replace(/^(.{100}).+/su, "$1…")}”`;

export const text: Control<TextView, ControlState & { text: string }> = {
  mend: (stored) => ({ text: asText(stored.text) }),
  isFilled: hasText,
  hasText,
  summary: quoted,
  Field({ view, state, edit, problem, ids, handle, store, at }) {
    const box = useRef<HTMLTextAreaElement>(null);
    const isValue = /^(number|date|slider)$/.test(view.kind);
    useImperativeHandle(handle, () => ({
      focusTarget: () => box.current,
      typingTarget: () => box.current,
    }));
    return (
      <TextBox
        box={box}
        text={state.text}
        onText={(text) => edit({ text })}
        replaces={isValue || store.holdsDefaultText(at)}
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
