import { useImperativeHandle, useRef } from "preact/hooks";
import { markerKey } from "../keys";
import type { ControlState, TextView } from "../protocol";
import { TextBox } from "../textbox";
import type { Control } from "./control";

export const asText = (stored: unknown) => (typeof stored === "string" ? stored : "");
export const hasText = (state: { text: string }) => /\S/.test(state.text);

export const text: Control<TextView, ControlState & { text: string }> = {
  // The stored format has the same fields for typed answers as for choices.
  mend: (stored) => ({ picks: [], text: asText(stored.text), several: false }),
  isFilled: hasText,
  hasText,
  Field({ view, state, edit, problem, ids, handle, store }) {
    const box = useRef<HTMLTextAreaElement>(null);
    useImperativeHandle(handle, () => ({
      focusTarget: () => box.current,
      onKey(event) {
        if (markerKey(event)) box.current?.focus(); // and the browser types it there
        return false;
      },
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
      />
    );
  },
};
