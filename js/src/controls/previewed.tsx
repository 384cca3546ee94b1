import {
  type ChoiceState,
  type ChoiceView,
  type Control,
  choice,
  Html,
  useState,
  WithPreview,
} from "../shell";

function rowAt({ target }: Event) {
  const option = (target as Element).closest(".ac-option");
  return option ? [...(option.parentElement as Element).children].indexOf(option) : undefined;
}

const previewed: Control<ChoiceView, ChoiceState> = {
  ...choice,
  Field(props) {
    const { store, at, view, state } = props;
    const [looked, setLooked] = useState<number>();
    const look = (event: Event) => setLooked((row) => rowAt(event) ?? row);
    const position = store.meaning(at)?.named.at(-1) ?? looked ?? state.picks[0];
    const name = <Html name="label" html={view.options[position ?? 0]?.label_html ?? ""} />;
    return (
      <div onFocusIn={look} onPointerMove={look}>
        <WithPreview store={store} at={at} position={position} name={name}>
          <choice.Field {...props} />
        </WithPreview>
      </div>
    );
  },
};

export default previewed;
