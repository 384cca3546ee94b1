// Options, the preview of the one in focus, and a box for the person's own words.
import { useImperativeHandle, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Html, moveAmong, scroller, scrollWithin, textOf, useScroller } from "../dom";
import { arrowStep, isPlainEnter } from "../keys";
import { Names } from "../names";
import type { ChoiceState, ChoiceView, OptionView } from "../protocol";
import { filterLineOf, openFilter } from "../remarks";
import type { Meaning } from "../rules";
import { asText, isBelow } from "../storage";
import type { Control, ControlProps, Handle } from "./control";
import { namesBy, pick, readBox, readFilter } from "./picks";
import { Place, Ranking } from "./ranking";
import { hasText, quoted, text } from "./text";

type Props = ControlProps<ChoiceView, ChoiceState>;

const namesOf = namesBy(
  ({ options }: ChoiceView) =>
    new Names(
      options.map(({ label_html }) => textOf(label_html)),
      options.map(({ marker }) => marker),
    ),
);

/** The attributes that show what the typed text makes of an option. */
export const highlight = (meaning: Meaning | undefined, position: number) => ({
  "data-named": meaning?.named.includes(position) || undefined,
  "data-unmatched": meaning?.matches?.includes(position) === false || undefined,
});

function Previews({ options, shown }: { options: OptionView[]; shown: number }) {
  const { preview_html, marker } = options[shown] as OptionView;
  return (
    <div class="ac-previews">
      <div class="ac-caption">{`${preview_html ? "Preview" : "No preview"} of ${marker}`}</div>
      {options.map(({ preview_html: html }, row) => (
        <Html
          name="preview"
          html={html}
          ref={scroller}
          tabIndex={html ? 0 : undefined}
          data-shown={row === shown}
        />
      ))}
    </div>
  );
}

function Field(props: Props) {
  const { view, state, ids, store, at } = props;
  const { options, own_words } = view;
  const takesSeveral = view.multi || state.several;
  const list = useRef<HTMLDivElement>(null);
  const ownWords = useRef<Handle>(null);
  const firstPreview = options.findIndex((option) => option.preview_html);
  const [focused, setFocused] = useState(state.picks[0] ?? firstPreview);
  const [hovered, setHovered] = useState<number>();
  const inputs = () => [...(list.current?.querySelectorAll("input") ?? [])];
  const meaning = store.meaning(at);
  const named = meaning?.named.at(-1);
  const textProblem = state.text && props.problem;

  function choose(row: number, mayClear: boolean) {
    pick(store, at, row, mayClear);
    inputs()[row]?.focus();
  }

  function onKey(event: KeyboardEvent, target: HTMLElement) {
    const step = arrowStep(event);
    if (event.key === "ArrowDown" && target.matches(".ac-typed")) {
      inputs()[named ?? meaning?.matches?.[0] ?? 0]?.focus();
    } else if (step && !target.matches("[data-scrolls],.ac-card:has(>.ac-text)")) {
      // Arrows enter the options from anywhere, but from prose and text that they can scroll.
      const moved = moveAmong(inputs(), target, step);
      const row = moved >= 0 ? moved : (state.picks[0] ?? (step > 0 ? 0 : options.length - 1));
      if (takesSeveral) inputs()[row]?.focus();
      else choose(row, false);
    } else if (event.key === " " && target.matches("[type=radio]:checked")) {
      target.click(); // Browsers offer no key that clears a radio.
    } else {
      // Enter never picks, but someone on an option may think that it does: they are told once.
      const seemsToPick = isPlainEnter(event) && target.matches(".ac-mark") && !store.isDone();
      return seemsToPick && !store.reminder && store.remind("Space picks");
    }
    return true;
  }

  useImperativeHandle(props.handle, () => ({
    // Never an option: a ring around the first would pass for a pick.
    focusTarget() {
      if (store.filters[at]) return filterLineOf(list.current);
      return textProblem ? ownWords.current?.focusTarget?.() : null;
    },
    typingTarget: () =>
      own_words ? ownWords.current?.typingTarget?.() : openFilter(store, at, list.current),
    onKey,
  }));

  // Only the list scrolls: the page must stay with the text that is being typed.
  useLayoutEffect(() => {
    const row = inputs()[named ?? meaning?.matches?.[0] ?? -1]?.parentElement;
    if (row && list.current) scrollWithin(list.current, row);
  }, [meaning]);

  function onFocus(row: number, input: HTMLElement) {
    setFocused(row);
    setHovered(undefined);
    if (input.matches(":focus-visible")) input.parentElement?.scrollIntoView({ block: "nearest" });
  }

  const rows = options.map(({ marker, label_html, description_html, recommended }, row) => {
    const id = `${ids.text}-${row}`;
    const described = [`${id}m`, recommended && `${id}r`, description_html && `${id}d`];
    return (
      <label
        class="ac-option"
        {...highlight(meaning, row)}
        onPointerMove={() => firstPreview >= 0 && setHovered(row)}
      >
        <input
          class="ac-mark"
          type={takesSeveral ? "checkbox" : ("radio" as "checkbox")}
          name={ids.text}
          checked={state.picks.includes(row)}
          aria-labelledby={id}
          aria-describedby={described.filter(Boolean).join(" ")}
          // A double click on a radio means "this one", not "this one, and then not".
          onClick={({ detail }) => choose(row, takesSeveral || detail < 2)}
          onFocus={({ currentTarget }) => onFocus(row, currentTarget)}
        />
        <span class="ac-marker" id={`${id}m`} aria-hidden>
          {marker}
        </span>
        <div class="ac-content">
          <Html name="label" html={label_html} id={id} />
          {recommended && (
            <span class="ac-badge" id={`${id}r`}>
              Recommended
            </span>
          )}
          {description_html && <Html name="description" html={description_html} id={`${id}d`} />}
        </div>
        <Place view={view} state={state} position={row} />
      </label>
    );
  });
  const OwnWords = own_words && text.Field;
  return (
    <>
      <div
        class="ac-options"
        ref={useScroller(list)}
        role={takesSeveral ? "group" : "radiogroup"}
        aria-labelledby={ids.text}
        onPointerLeave={() => setHovered(undefined)}
      >
        {rows}
      </div>
      {firstPreview >= 0 && <Previews options={options} shown={named ?? hovered ?? focused} />}
      {view.ordered && (
        <Ranking
          {...props}
          count={options.length}
          nameOf={(row) => namesOf(view).names[row] ?? ""}
        />
      )}
      {OwnWords && <OwnWords {...props} view={own_words} problem={textProblem} handle={ownWords} />}
    </>
  );
}

function Accessory({ view, state: { several, picks }, edit }: Props) {
  if (!view.allow_several) return null;
  const toggle = () => edit({ several: !several, picks: several ? picks.slice(-1) : picks });
  return (
    <label class="ac-several">
      <bdi>Pick several</bdi>
      <input class="ac-switch" type="checkbox" role="switch" checked={several} onChange={toggle} />
    </label>
  );
}

export const choice: Control<ChoiceView, ChoiceState> = {
  /** A pick in doubt goes; typed text stays. */
  mend(stored, view) {
    const several = stored.several === true && view.allow_several;
    const picks = Array.isArray(stored.picks) ? [...new Set(stored.picks)] : [];
    const arePossible =
      picks.every((pick) => isBelow(pick, view.options.length)) &&
      (picks.length < 2 || several || view.multi);
    return {
      picks: arePossible ? picks : [],
      text: view.own_words ? asText(stored.text) : "",
      several,
    };
  },
  isFilled: (state) => state.picks.length > 0 || hasText(state),
  hasText,
  read: (view, state, filter) =>
    filter.trim()
      ? readFilter(namesOf(view), view, state, filter)
      : readBox(namesOf(view), view, state),
  summary: (state, { options }) => [
    state.picks.map((row) => <Html name="part" html={options[row]?.label_html ?? ""} />),
    hasText(state) && <span class="ac-part">{quoted(state)}</span>,
  ],
  recommend({ options, multi }) {
    const picks = options.flatMap((option, row) => (option.recommended ? row : []));
    // Two rivals are no recommendation.
    return picks.length === 1 || (multi && picks.length) ? { picks } : undefined;
  },
  Field,
  Accessory,
};
