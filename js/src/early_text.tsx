// The line that shows what was typed before the card appeared. See typeahead.ts.
import { Button } from "./dom";

export function EarlyText({ text, use }: { text: string; use(): void }) {
  if (!text) return null;
  return (
    <div class="ac-early" role="note">
      <div>
        Typed before this question appeared, and not sent: “<bdi>{text}</bdi>”
      </div>
      <Button look="quiet" text="Put it in my answer" onClick={use} />
    </div>
  );
}
