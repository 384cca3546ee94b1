// Showings and a stand-in for the widget's model, so that a store can run without a kernel.
import { controlFor, controls } from "../src/controls";
import many from "../src/controls/many";
import type {
  Action,
  ChoiceState,
  Draft,
  DraftUpdate,
  QuestionView,
  Showing,
  Verdict,
} from "../src/protocol";
import type { LayoutRules } from "../src/rules";
import { type Model, Store } from "../src/store";

controls.many = many;

export const BLANK: ChoiceState = { skipped: false, picks: [], text: "", several: false };
const BOX = { kind: "text", placeholder: "", roomy: false };

export const question = (control: object = BOX, more: Partial<QuestionView> = {}) =>
  ({
    header: "",
    eyebrow: "",
    text_html: "Which?",
    note_html: "",
    required: false,
    has_rules: false,
    control,
    start: BLANK,
    ...more,
  }) as QuestionView;

export function choice(labels: string[], view: object = {}, more: Partial<QuestionView> = {}) {
  const options = labels.map((label_html, at) => ({
    marker: String.fromCharCode(65 + at),
    label_html,
    description_html: "",
    preview_html: "",
    recommended: false,
  }));
  const frame = { kind: "choice", multi: false, allow_several: false, own_words: BOX };
  return question({ ...frame, options, ...view }, more);
}

export const longList = (labels: string[], view: object = {}) =>
  choice([], { kind: "many", labels, rich: {}, own_words: null, ...view });

export const showing = (questions: QuestionView[], more: Partial<Showing> = {}) =>
  ({
    token: "now",
    request: { questions, layout: "", rows: [] as number[] },
    storage_key: "qw:book.ipynb:ask",
    fingerprint: "same",
    spent_token: "",
    run: null,
    plain_speak: null,
    ...more,
  }) as Showing;

export const draft = (answers: object[], more: Partial<Draft> = {}): Draft => ({
  token: "now",
  revision: 0,
  index: 0,
  answers: answers.map((answer) => ({ ...BLANK, ...answer })),
  message: "",
  restored: false,
  ...more,
});

export function open(questions: QuestionView[], layout: LayoutRules = { isPaged: true }) {
  const kernel = { showing: showing(questions), draft: draft(questions.map((q) => q.start)) };
  const sent: Action[] = [];
  const model = {
    get: () => kernel.showing,
    send(message: Action | DraftUpdate) {
      if (message.type === "draft") kernel.draft = message.draft;
      else sent.push(message);
    },
  };
  const rules = { controlFor, layoutNamed: () => layout };
  const store = new Store(model as unknown as Model, kernel.draft, () => {}, rules);
  function reply(verdict: Partial<Verdict>, { id } = sent.at(-1) as Action) {
    const problems = questions.map(() => "");
    store.receive({ type: "verdict", id, problems, problem: "", readings: [], ...verdict });
  }
  return { store, kernel, sent, reply };
}
