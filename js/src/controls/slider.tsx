// The slider writes into the number's box, so the text there is the only answer.
import { type Control, type SliderView, type TextState, text } from "../shell";

const styles = `
.ac-slider { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px }
.ac-card .ac-slider .ac-input { flex: 1 1 17em; width: auto }
.ac-track { display: flex; flex: 3 1 200px; align-items: center; gap: 8px; color: var(--ac-muted);
  font-size: var(--ac-xs); direction: ltr }
.ac-track input { flex: 1; min-width: 0; height: 24px; margin: 0; accent-color: var(--ac-accent);
  cursor: pointer }
.ac-track [data-set="false"] { appearance: none;
  background: linear-gradient(var(--ac-edge) 0 0) center / 100% 2px no-repeat }
.ac-track [data-set="false"]::-webkit-slider-thumb { opacity: 0 }
.ac-track [data-set="false"]::-moz-range-thumb { opacity: 0 }`;

const slider: Control<SliderView, TextState> = {
  ...(text as Control<SliderView, TextState>),
  styles,
  Field(props) {
    const { view, state, edit, ids } = props;
    const isSet = text.isFilled(state) && Number.isFinite(Number(state.text));
    const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      edit({ text: `${currentTarget.valueAsNumber}` });
    // Unset, the hidden thumb rests at the low end, and a move to there is no change to a browser.
    function start(event: KeyboardEvent) {
      if (isSet || !/^(Arrow|Home)/.test(event.key)) return;
      event.preventDefault();
      edit({ text: `${view.low}` });
    }
    return (
      <div class="ac-slider">
        <div class="ac-track">
          <span aria-hidden>{view.low}</span>
          <input
            type="range"
            min={view.low}
            max={view.high}
            step={view.step}
            value={isSet ? Number(state.text) : view.low}
            data-set={isSet}
            aria-labelledby={ids.text}
            aria-valuetext={isSet ? state.text : "No value"}
            onInput={take}
            onClick={isSet ? undefined : take}
            onKeyDown={start}
          />
          <span aria-hidden>{view.high}</span>
        </div>
        <text.Field {...props} />
      </div>
    );
  },
};

export default slider;
