// The settings panel. It saves only on a click, Space or Enter: arrow keys just move about.
import type { AnyModel, AnyWidget } from "@anywidget/types";
import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, moveAmong, uniqueId } from "./dom";
import { listenForKeys } from "./keys";
import { onKernelLost } from "./lab";
import type { SettingsEvent, SettingsReply, SettingsView } from "./protocol";
import { keepReadable } from "./saving";

type State = { view: SettingsView; view_id: string };
type Changes = SettingsEvent["changes"];

const NO_KERNEL = "The kernel has stopped or restarted. Run this cell again to change a setting.";
const NO_NOTIFICATIONS =
  "The browser does not allow notifications here. Allow them for this site, on https or localhost.";

function onRadioKey(event: KeyboardEvent) {
  const radio = event.target as HTMLElement;
  const radios = [...(event.currentTarget as HTMLElement).querySelectorAll("input")];
  if (event.key === "Enter") radio.click();
  else if (event.key.startsWith("Arrow"))
    moveAmong(radios, radio, /Up|Left/.test(event.key) ? -1 : 1);
  else return;
  event.preventDefault();
}

function NewProfile({ create, cancel }: { create: (name: string) => void; cancel: () => void }) {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), []);
  const submit = () => create(box.current?.value ?? "");
  function onKeyDown({ key, isComposing }: KeyboardEvent) {
    if (key === "Enter" && !isComposing) submit();
    if (key === "Escape") cancel();
  }
  return (
    <div class="as-row">
      <input ref={box} aria-label="New profile's name" placeholder="Name" onKeyDown={onKeyDown} />
      <Button look="plain" text="Create" onClick={submit} />
      <Button look="plain" text="Cancel" onClick={cancel} />
    </div>
  );
}

function Panel({ model }: { model: AnyModel<State> }) {
  const [view, setView] = useState(model.get("view"));
  const [reply, setReply] = useState<SettingsReply>();
  // What was sent is shown until Python answers, which a running cell can delay.
  const [sent, setSent] = useState<Changes>({});
  const [asking, setAsking] = useState<"name" | "deletion">();
  const [hasKernel, setHasKernel] = useState(true);
  const [group] = useState(uniqueId);
  const menu = useRef<HTMLSelectElement>(null);

  useEffect(() => {
    const follow = () => setView(model.get("view"));
    follow();
    model.on("change:view", follow);
    model.on("msg:custom", (answer: SettingsReply) => {
      setReply(answer);
      setSent({});
      if (!answer.is_error) stopAsking();
    });
    const shown = new AbortController();
    onKernelLost(model, shown.signal, () => setHasKernel(false));
    return () => shown.abort();
  }, []);

  function stopAsking() {
    if (menu.current?.closest(".as-profile")?.matches(":focus-within")) menu.current.focus();
    setAsking(undefined);
  }
  function tell(type: SettingsEvent["type"], profile = view.profile, changes: Changes = {}) {
    setSent({ ...sent, ...changes });
    setReply({ notice: "Waiting for the kernel…", is_error: false });
    model.send({ type, profile, changes } satisfies SettingsEvent);
  }
  const set = (changes: Changes) => tell("set", view.profile, changes);
  async function flip(name: string, isOn: boolean) {
    // A browser asks for its permission only in answer to a click.
    const needsPermission = name === "desktop" && isOn;
    if (needsPermission && (await globalThis.Notification?.requestPermission()) !== "granted")
      setReply({ notice: NO_NOTIFICATIONS, is_error: true });
    else set({ [name]: isOn });
  }
  const problem = hasKernel ? view.problem : NO_KERNEL;
  const isInUse = view.profile === view.active_profile;

  return (
    <div class="ac-settings" role="group" aria-label="askcard settings">
      <div class="as-row">
        <b>askcard settings</b>
        <div class="as-status" role="status" data-error={!!(problem || reply?.is_error)}>
          {problem || [reply?.notice, view.remark].join(" ")}
        </div>
      </div>
      <fieldset disabled={!!problem}>
        <div class="as-profile">
          <div class="as-row">
            <label class="as-heading" for={group}>
              Profile
            </label>
            <select
              id={group}
              ref={menu}
              value={String(sent.profile ?? view.profile)}
              onChange={({ currentTarget: { value } }) => tell("show", value, { profile: value })}
            >
              {view.profiles.map((name) => (
                <option key={name} value={name}>
                  {name === view.active_profile ? `${name} (in use)` : name}
                </option>
              ))}
            </select>
            <Button
              look="plain"
              text="Use this profile"
              held={isInUse}
              onClick={() => tell("use")}
            />
            <Button look="plain" text="New profile" onClick={() => setAsking("name")} />
            <Button
              look="plain"
              text="Delete"
              held={!view.can_delete}
              onClick={() => setAsking("deletion")}
            />
          </div>
          {asking === "name" && (
            <NewProfile create={(name) => tell("create", name)} cancel={stopAsking} />
          )}
          {asking === "deletion" && view.can_delete && (
            <div class="as-row">
              <Button
                look="plain"
                text={`Delete "${view.profile}"`}
                onClick={() => tell("delete")}
              />
              <Button look="plain" text="Cancel" onClick={stopAsking} />
            </div>
          )}
        </div>
        <div class="as-heading" id={`${group}-heading`}>
          When an agent has a question
        </div>
        <div
          class="as-row"
          role="radiogroup"
          aria-labelledby={`${group}-heading`}
          onKeyDown={onRadioKey}
        >
          {Object.entries(view.permissions).map(([permission, wording]) => (
            <label>
              <input
                type="radio"
                name={group}
                checked={permission === (sent.permission ?? view.permission)}
                onChange={() => set({ permission })}
              />
              {wording}
            </label>
          ))}
        </div>
        <div class="as-heading">Cards and chat</div>
        {view.switches.map(({ name, wording, is_on, detail }) => (
          <div class="as-switch">
            <label>
              <input
                type="checkbox"
                checked={!!(sent[name] ?? is_on)}
                onChange={({ currentTarget }) => flip(name, currentTarget.checked)}
              />
              {wording}
            </label>
            {detail && <div class="as-detail">{detail}</div>}
          </div>
        ))}
      </fieldset>
    </div>
  );
}

const SAVED = "askcard's settings panel was here. Run askcard.settings() to open it again.";

const widget: AnyWidget<State> = {
  initialize: ({ model }) => keepReadable(model, () => ({ "text/plain": SAVED })),
  render({ model, el }) {
    render(<Panel model={model} />, el);
    listenForKeys(el, () => false);
    return () => render(null, el);
  },
};

export default widget;
