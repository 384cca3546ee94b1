// The line that shows what was typed before the card appeared. See typeahead.ts.
import { useLayoutEffect, useRef } from "preact/hooks";
import { reveal } from "./corner";
import { Button } from "./dom";

export function EarlyText({ text, use }: { text: string; use(): void }) {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (line.current) reveal(line.current);
  }, [text]);
  if (!text) return null;
  return (
    <div class="ac-early" role="note" ref={line}>
      <div>
        Typed before this question appeared, and not sent: “<bdi>{text}</bdi>”
      </div>
      <Button look="quiet" text="Put it in my answer" onClick={use} />
    </div>
  );
}
