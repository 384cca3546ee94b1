/* Made by `make js`. Do not edit. */

var MARK = "● "
function markTitle(signal) {
	const sync = () => {
		const isMarked = document.title.startsWith(MARK)
		const shouldBe = document.hidden && !signal.aborted
		if (shouldBe && !isMarked) document.title = MARK + document.title
		if (!shouldBe && isMarked) document.title = document.title.slice(MARK.length)
	}
	const observer = new MutationObserver(sync)
	const title = document.querySelector("title")
	if (title) observer.observe(title, {childList: true})
	document.addEventListener("visibilitychange", sync, {signal})
	signal.addEventListener("abort", () => {
		observer.disconnect()
		sync()
	})
	sync()
}
function chime() {
	try {
		const audio = new AudioContext()
		const tone = new OscillatorNode(audio, {frequency: 660})
		const volume = new GainNode(audio, {gain: 0.1})
		tone.frequency.setValueAtTime(880, 0.12)
		volume.gain.setTargetAtTime(0, 0.2, 0.08)
		tone.connect(volume).connect(audio.destination)
		tone.start()
		setTimeout(() => audio.close(), 800)
	} catch {}
}

function h(tag, name, ...children) {
	const element = document.createElement(tag)
	element.className = `ac-${name}`
	element.append(...children.filter(child => !!child))
	return element
}
var rendered = (name, innerHTML) => Object.assign(h("div", `${name} ac-text`), {dir: "auto", innerHTML})
function button(name, label, onclick) {
	return Object.assign(h("button", name, label), {type: "button", onclick})
}
function set(element, values) {
	for (const [name, value] of Object.entries(values)) {
		if (value === false) element.removeAttribute(name)
		else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`)
	}
	return element
}
function addStyles(css, to) {
	const home = to.getRootNode() instanceof ShadowRoot ? to : document.head
	for (const sheet of home.querySelectorAll(".ac-css")) if (sheet.textContent === css) return
	home.append(h("style", "css", css))
}
function setText(element, text) {
	if (element.textContent !== text) element.textContent = text
}
var uniqueId = () => `ac${Math.random().toString(36).slice(2)}`
var liveRegion = () => set(h("div", "announcer"), {role: "status", style: "position:absolute;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)"})
var ANNOUNCE_DELAY_MS = 100
function moveAmong(elements, from, step) {
	const at = elements.indexOf(from)
	const to = at < 0 ? at : (at + step + elements.length) % elements.length
	elements[to]?.focus()
	return to
}

var HANDED_BACK = "data-askcard-handed-back"
var hasFocus = root => root.contains(root.getRootNode().activeElement)
function leave(root, mayReturn = false) {
	const cell = root.closest(".jp-Cell")
	if (!cell) return root.getRootNode().querySelector(":focus")?.blur()
	cell.focus({preventScroll: true})
	if (!mayReturn) return
	cell.setAttribute(HANDED_BACK, "")
	for (const type of ["blur", "keydown", "pointerdown"]) {
		cell.addEventListener(type, () => cell.removeAttribute(HANDED_BACK), {once: true})
	}
}
var focusIsFree = () => document.activeElement?.hasAttribute(HANDED_BACK) === true

var GRACE_MS = 2e3
var REASON = "A cell is waiting for this answer, but its output is not shown."
function createDock(mount) {
	let timer = 0
	let dock
	let unmount
	function open() {
		dock = set(h("aside", "dock", h("div", "reason", REASON)), {"aria-label": "Waiting question"})
		unmount = mount(dock)
		document.body.append(dock)
	}
	return (isWaiting, isShownInline) => {
		clearTimeout(timer)
		if (!dock?.isConnected) {
			if (isWaiting && !isShownInline) timer = setTimeout(open, dock ? 0 : GRACE_MS)
		} else if (!isWaiting || (isShownInline && !hasFocus(dock))) {
			unmount()
			dock.remove()
		}
	}
}

var VERSION = 1
var MAX_REVISION = 2 ** 40
var MAX_AGE_MS = 30 * 24 * 3600 * 1e3
function guarded(action) {
	try {
		return action(localStorage)
	} catch {
		return void 0
	}
}
var read = key => guarded(s => JSON.parse(s.getItem(key) ?? "null"))
var isOurs = key => key !== "" && !((read(key)?.askcard ?? 0) > VERSION)
var asText = value => (typeof value === "string" ? value : "")
var isBelow = (value, limit) => Number.isInteger(value) && value >= 0 && value < limit
function mend(answer, question) {
	const several = answer.several === true && question.allow_several
	const picks = Array.isArray(answer.picks) ? [...new Set(answer.picks)] : []
	const arePossible = picks.every(pick => isBelow(pick, question.options.length)) && (picks.length < 2 || several || question.multi)
	return {picks: arePossible ? picks : [], text: question.allow_custom ? asText(answer.text) : "", skipped: answer.skipped === true && !question.required, several}
}
function loadDraft(asking) {
	const {questions} = asking.request
	const usable = guarded(() => {
		const {askcard, fingerprint, draft} = read(asking.storage_key)
		return (
			askcard === VERSION &&
			fingerprint === asking.fingerprint &&
			draft.token !== asking.spent_token &&
			isBelow(draft.revision, MAX_REVISION) && {
				...draft,
				index: isBelow(draft.index, questions.length) ? draft.index : 0,
				answers: questions.map((question, at) => mend(draft.answers[at], question)),
				message: asText(draft.message)
			}
		)
	})
	if (!usable) removeDraft(asking)
	return usable || void 0
}
function saveDraft({storage_key, fingerprint}, draft) {
	const stored = {askcard: VERSION, fingerprint, saved_at: Date.now(), draft}
	if (isOurs(storage_key)) guarded(s => s.setItem(storage_key, JSON.stringify(stored)))
}
function removeDraft({storage_key}) {
	if (isOurs(storage_key)) guarded(s => s.removeItem(storage_key))
}
function expireDrafts() {
	guarded(storage => {
		for (const key of Object.keys(storage)) {
			const stored = key.startsWith("qw:") && read(key)
			if (stored && stored.askcard === VERSION && !(Date.now() - stored.saved_at < MAX_AGE_MS)) {
				storage.removeItem(key)
			}
		}
	})
}

var SAVE_DELAY_MS = 300
var CHECK_PATIENCE_MS = 1e3
var SEND_PATIENCE_MS = 5e3
var SILENT = "No reply yet: the kernel is busy or gone. Your draft is kept. If it is only busy, it will take what you submitted."
var GONE = "The kernel is gone. Your draft is kept: run the cell again."
var blankAnswer = () => ({picks: [], text: "", skipped: false, several: false})
var isFilled = answer => answer.picks.length > 0 || /\S/.test(answer.text)
var isDone = answer => answer.skipped || isFilled(answer)
var Form = class {
	asking
	listeners = new Set()
	draft
	problems = []
	notice = ""
	sending = false
	hasSent = false
	gone = false
	ended = false
	#model
	#saveTimer = 0
	#awaited = new Map()
	constructor(model) {
		this.#model = model
		this.asking = model.get("asking")
		this.draft = structuredClone(model.get("draft"))
		expireDrafts()
		const stored = loadDraft(this.asking)
		if (stored && stored.revision > this.draft.revision) {
			const {token} = this.asking
			const hasContent = stored.message !== "" || stored.answers.some(isDone)
			const restored = hasContent && (stored.restored === true || stored.token !== token)
			this.change({...stored, token, restored})
		}
	}
	answer(at = this.draft.index) {
		return this.draft.answers[at] ?? blankAnswer()
	}
	edit(at, changes) {
		if (!this.sending) Object.assign(this.answer(at), {skipped: false}, changes)
		this.problems[at] = ""
		this.#changed(at)
	}
	change(changes) {
		Object.assign(this.draft, changes)
		this.#changed()
	}
	adopt(draft) {
		if (draft.token !== this.asking.token || draft.revision <= this.draft.revision) return
		this.draft = structuredClone(draft)
		this.notify()
	}
	save() {
		if (!this.#saveTimer) return
		this.#stopSaving()
		saveDraft(this.asking, this.draft)
		if (this.gone || this.ended) return
		this.#model.set("draft", structuredClone(this.draft))
		this.#model.save_changes()
	}
	async check(at) {
		const verdict = await new Promise(resolve => this.#request("check", CHECK_PATIENCE_MS, resolve))
		this.problems[at] = verdict?.problems[at] ?? ""
		this.notify()
		return !this.problems[at]
	}
	send(type) {
		if (this.sending) return
		this.sending = this.hasSent = true
		this.notice = ""
		this.notify()
		let isAwaited = true
		this.#request(type, SEND_PATIENCE_MS, verdict => {
			if (!verdict && !isAwaited) return
			isAwaited = this.sending = false
			this.hasSent = !verdict
			this.notice = verdict?.problem ?? (this.gone ? GONE : SILENT)
			this.problems = verdict?.problems ?? []
			const index = this.problems.findIndex(Boolean)
			this.change(index < 0 ? {} : {index})
		})
	}
	receive(verdict) {
		this.#awaited.get(verdict.id)?.(verdict)
		this.#awaited.delete(verdict.id)
	}
	loseKernel() {
		this.gone = true
		this.notice = GONE
		this.notify()
	}
	end(keepDraft) {
		this.ended = true
		if (keepDraft) this.save()
		else removeDraft(this.asking)
		this.#stopSaving()
	}
	notify(only) {
		if (!this.ended) for (const listener of this.listeners) listener(only)
	}
	#changed(only) {
		if (this.ended) return
		this.draft.revision += 1
		this.#saveTimer ||= setTimeout(() => this.save(), SAVE_DELAY_MS)
		this.notify(only)
	}
	#stopSaving() {
		clearTimeout(this.#saveTimer)
		this.#saveTimer = 0
	}
	#request(type, patience, reply) {
		if (this.gone) return reply()
		const id = uniqueId()
		this.#awaited.set(id, reply)
		setTimeout(reply, patience)
		try {
			this.#model.send({type, id, draft: structuredClone(this.draft)})
		} catch {
			reply()
		}
	}
}

var PAUSE_MS = 1e3
var HISTORY_LENGTH = 200
function textBox(label, placeholder, onText) {
	const box = set(h("textarea", "input"), {"aria-label": label, placeholder, rows: "1", dir: "auto"})
	const past = []
	const future = []
	let lastEdit = ""
	let editedAt = 0
	function remember(history) {
		if (history.push([box.value, box.selectionEnd]) > HISTORY_LENGTH) history.shift()
		lastEdit = ""
	}
	function travel(event, isRedo) {
		event.preventDefault()
		const state = box.matches(":focus:read-write") && (isRedo ? future : past).pop()
		if (!state) return
		remember(isRedo ? past : future)
		box.value = state[0]
		box.setSelectionRange(state[1], state[1])
		onText(box.value)
	}
	function grow() {
		if (CSS.supports("field-sizing", "content")) return
		box.style.height = "auto"
		if (box.scrollHeight) box.style.height = `${box.scrollHeight + 2}px`
	}
	box.onbeforeinput = event => {
		const {inputType, timeStamp} = event
		if (inputType.startsWith("history")) return travel(event, inputType === "historyRedo")
		const goesOn = inputType === lastEdit && (event.isComposing || (timeStamp - editedAt < PAUSE_MS && event.data !== " " && box.selectionStart === box.selectionEnd))
		if (!goesOn) remember(past)
		future.length = 0
		lastEdit = inputType
		editedAt = timeStamp
	}
	box.onkeydown = event => {
		const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey && !event.isComposing
		const key = isCommand && event.key.toLowerCase()
		if (key === "z" || key === "y") travel(event, key === "y" || event.shiftKey)
	}
	box.oninput = () => onText(box.value)
	box.onfocus = grow
	function show(text, readOnly) {
		if (box.value !== text) {
			if (box.value) remember(past)
			box.value = text
		}
		set(box, {readonly: readOnly})
		if (text || box.style.height) requestAnimationFrame(grow)
	}
	return {box, show}
}

function createDecline(form, onOpen, onClose) {
	const hasTyped = () => form.draft.answers.some(answer => /\S/.test(answer.text))
	const message = textBox("Message to the agent", "Message to the agent (optional)", text => form.change({message: text}))
	const warning = set(h("div", "warning"), {role: "alert"})
	function open() {
		panel.hidden = false
		form.notify()
		message.box.focus()
		onOpen()
	}
	function close() {
		panel.hidden = true
		form.notice = ""
		form.change({message: ""})
		onClose()
	}
	const confirm = () => form.send("decline")
	const all = button("quiet", "Decline all", ({detail}) => (hasTyped() || detail > 1 ? open() : confirm()))
	const withMessage = set(button("quiet ac-with", "with a message", open), {"aria-label": "Decline with a message"})
	const back = button("button", "", close)
	const panel = h("div", "decline", warning, message.box, h("div", "actions", back, button("button", "Decline", confirm)))
	panel.hidden = true
	return {
		triggers: h("div", "triggers", all, h("span", "progress", "·"), withMessage),
		panel,
		update() {
			const text = form.draft.message
			message.show(text, form.sending)
			setText(back, text ? "Discard message" : "Keep answering")
			panel.hidden &&= !text
			if (panel.hidden) return
			const loss = hasTyped() ? "The answers you typed will be thrown away. " : ""
			setText(warning, `${loss}The agent will be told that nothing was approved.`)
		}
	}
}

var AFTER_COMPOSITION_MS = 50
var STEPS = {ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1}
function dispatch(event, actions) {
	const target = event.target
	const {key} = event
	const isCommand = event.ctrlKey || event.metaKey
	if (key === "Escape") {
		actions.leave()
		return true
	}
	if (key === "Enter") {
		if (event.repeat) return true
		if (isCommand) actions.submit(target)
		else if (event.shiftKey || event.altKey || target.matches("button, a")) return false
		else actions.goOn(target)
		return true
	}
	if (isCommand || event.altKey || target.matches("textarea")) return false
	if (key === " " && target.matches("[type=radio]:checked")) {
		target.click()
		return true
	}
	const letter = /^[a-z0-9]$/i.test(key) ? key : /^(?:Key|Digit)(.)$/.exec(event.code)?.[1]
	if (letter) return event.repeat || actions.pick(letter.toLowerCase())
	const step = STEPS[key]
	const isMirrored = /Left|Right/.test(key) && target.matches(":dir(rtl)")
	return !!step && actions.move(target, isMirrored ? -step : step)
}
function listenForKeys(root, actions) {
	let composedAt = -Infinity
	root.dataset.lmSuppressShortcuts = "true"
	root.addEventListener("compositionend", event => {
		composedAt = event.timeStamp
	})
	root.onkeyup = root.onkeypress = event => event.stopPropagation()
	root.onkeydown = event => {
		event.stopPropagation()
		if (event.isComposing || event.keyCode === 229) return
		const endsComposition = event.key === "Enter" && event.timeStamp - composedAt < AFTER_COMPOSITION_MS
		if (endsComposition || dispatch(event, actions)) event.preventDefault()
	}
}

function mark(scroller) {
	const overflow = scroller.scrollHeight - scroller.clientHeight
	set(scroller, {"data-scrolls": overflow > 1, "data-more": overflow - scroller.scrollTop > 1})
}
function watchScrollers(root) {
	const observer = new ResizeObserver(entries => {
		for (const {target} of entries) mark(target)
	})
	for (const scroller of root.querySelectorAll(".ac-body,.ac-options,.ac-preview")) {
		observer.observe(scroller)
		scroller.onscroll = () => mark(scroller)
	}
	return () => observer.disconnect()
}

function createRow(option, group) {
	const id = uniqueId()
	const label = set(rendered("label", option.label_html), {id})
	const badge = option.recommended && set(h("span", "badge", "Recommended"), {id: `${id}r`})
	const description = !!option.description_html && set(rendered("description", option.description_html), {id: `${id}d`})
	const marker = set(h("span", "marker", option.marker), {id: `${id}m`, "aria-hidden": true})
	const input = set(h("input", "mark"), {name: group, "aria-labelledby": id, "aria-describedby": [marker, badge, description].flatMap(p => (p ? p.id : [])).join(" ")})
	const content = h("div", "content", label, badge, description)
	return {input, element: h("label", "option", input, marker, content)}
}
function createOptions(form, question, at, id) {
	const {options} = question
	const takesSeveral = () => question.multi || form.answer(at).several
	const rows = options.map(option => createRow(option, id))
	const inputs = rows.map(row => row.input)
	const list = set(h("div", "options", ...rows.map(row => row.element)), {"aria-labelledby": id})
	const firstPreview = options.findIndex(option => option.preview_html)
	const previews = (firstPreview < 0 ? [] : options).map(({preview_html}) => set(rendered("preview", preview_html), {tabindex: !!preview_html && "0"}))
	const caption = h("div", "caption")
	let focused = form.answer(at).picks[0] ?? firstPreview
	function showPreview(pick) {
		const option = options[pick]
		setText(caption, `${option?.preview_html ? "Preview" : "No preview"} of ${option?.marker}`)
		for (const [other, preview] of previews.entries()) {
			set(preview, {"data-shown": other === pick})
		}
	}
	function choose(pick, mayClear) {
		const {picks, skipped} = form.answer(at)
		const others = takesSeveral() ? picks.filter(other => other !== pick) : []
		const clears = mayClear && picks.includes(pick) && !skipped
		form.edit(at, {picks: clears ? others : [...others, pick]})
		inputs[pick]?.focus()
	}
	for (const [pick, {input, element}] of rows.entries()) {
		input.onclick = ({detail}) => choose(pick, takesSeveral() || detail < 2)
		input.onfocus = () => {
			focused = pick
			showPreview(pick)
			if (input.matches(":focus-visible")) element.scrollIntoView({block: "nearest"})
		}
		element.onpointermove = () => showPreview(pick)
	}
	list.onpointerleave = () => showPreview(focused)
	showPreview(focused)
	return {
		list,
		previews: previews.length > 0 && h("div", "previews", caption, ...previews),
		update() {
			const type = takesSeveral() ? "checkbox" : "radio"
			set(list, {role: takesSeveral() ? "group" : "radiogroup"})
			for (const [pick, input] of inputs.entries()) {
				set(input, {type}).checked = form.answer(at).picks.includes(pick)
			}
		},
		pickByKey(key) {
			const marked = options.findIndex(option => option.marker.toLowerCase() === key)
			const isNumbered = options.some(option => /^\d+$/.test(option.marker))
			const pick = marked >= 0 || isNumbered ? marked : Number(key) - 1
			if (rows[pick]) choose(pick, takesSeveral())
			return pick in rows
		},
		move(from, step, mayEnter) {
			let to = moveAmong(inputs, from, step)
			if (to < 0 && mayEnter) to = form.answer(at).picks[0] ?? (step > 0 ? 0 : rows.length - 1)
			if (!rows[to]) return false
			if (takesSeveral()) inputs[to]?.focus()
			else choose(to, false)
			return true
		}
	}
}

function createSlot(form, question, at) {
	const id = uniqueId()
	const {eyebrow, has_rules, allow_several} = question
	const hasOptions = question.options.length > 0
	const options = createOptions(form, question, at, id)
	const several = set(h("input", "switch"), {type: "checkbox", role: "switch"})
	several.onchange = () => {
		const {picks} = form.answer(at)
		form.edit(at, {several: several.checked, picks: several.checked ? picks : picks.slice(-1)})
	}
	const custom = textBox("Custom answer", question.placeholder, text2 => form.edit(at, {text: text2}))
	set(custom.box, {"aria-describedby": `${id} ${id}p`, "data-roomy": !hasOptions && !has_rules})
	const isTextAtFault = () => !!form.problems[at] && (!hasOptions || !!form.answer(at).text)
	const toggle = allow_several && h("label", "several", h("bdi", "name", "Pick several"), several)
	const text = set(rendered("question", question.text_html), {id, dir: false})
	const note = !!question.note_html && rendered("note", question.note_html)
	const body = set(h("div", "body", text, note), {tabindex: "0"})
	const problem = set(h("div", "problem"), {id: `${id}p`, role: "alert", "data-reserved": has_rules})
	const element = h(
		"div",
		"slot",
		eyebrow && h("div", "eyebrow", h("bdi", "topic", eyebrow), toggle),
		h("div", "lead", body, !eyebrow && toggle),
		hasOptions && options.list,
		options.previews,
		question.allow_custom && custom.box,
		problem
	)
	element.dir = "auto"
	return {
		element,
		text,
		pickByKey(key) {
			if (options.pickByKey(key) || !question.allow_custom) return true
			custom.box.focus()
			return false
		},
		update() {
			const answer = form.answer(at)
			options.update()
			several.checked = answer.several
			custom.show(answer.text, form.sending)
			set(custom.box, {"aria-invalid": isTextAtFault()})
			set(element, {"data-skipped": answer.skipped})
			setText(problem, form.problems[at] ?? "")
		},
		activate(motion) {
			set(element, {"data-active": motion, inert: motion === false})
			if (motion) body.scrollTop = options.list.scrollTop = 0
		},
		focus() {
			;(!hasOptions || isTextAtFault() ? custom.box : body).focus({preventScroll: true})
		},
		move: (from, step) => options.move(from, step, !from.matches("[data-scrolls],.ac-card:has(>.ac-text)"))
	}
}

function createSteps(form) {
	const {questions} = form.asking.request
	const steps = questions.map(({header}, index) =>
		set(
			button("step", `${index + 1}`, () => form.change({index})),
			{title: header || false}
		)
	)
	return {
		element: steps.length > 1 && set(h("div", "steps", ...steps), {role: "toolbar", "aria-label": "Questions"}),
		move: (from, step) => moveAmong(steps, from, step) >= 0,
		update(at) {
			const answer = form.answer(at)
			const isAnswered = isFilled(answer) && !form.problems[at]
			const state = answer.skipped ? "skipped" : isAnswered ? "answered" : "unanswered"
			const isCurrent = at === form.draft.index
			set(steps[at], {"data-state": state, "aria-label": `Question ${at + 1}, ${state}`, "aria-current": isCurrent && "step", tabindex: isCurrent ? "0" : "-1"})
		}
	}
}

var COOLDOWN_MS = 300
function createPlate(form) {
	const {request, look} = form.asking
	const {questions} = request
	const last = questions.length - 1
	const slots = questions.map((question, at) => createSlot(form, question, at))
	const current = () => slots[shown]
	let shown = form.draft.index
	let cooldown = 0
	let reminder = ""
	function cool(on) {
		clearTimeout(cooldown)
		cooldown = on ? setTimeout(cool, COOLDOWN_MS, false) : 0
		updateActions()
	}
	const go = index => form.change({index})
	const isHeld = () => cooldown !== 0 || form.sending
	const isUntouched = () => !form.draft.answers.some(isDone)
	async function goOn() {
		const from = shown
		if (isHeld()) return
		if (from === last) return form.send("submit")
		if (questions[from]?.has_rules && !(await form.check(from))) return
		if (shown === from) go(from + 1)
	}
	function enter(target) {
		if (isHeld()) return
		if (decline.panel.contains(target)) return form.send("decline")
		const seemsToPick = target.matches(".ac-mark") && !isDone(form.answer()) && !reminder
		const isStray = shown === last && isUntouched()
		if (!seemsToPick && !isStray) return goOn()
		reminder = seemsToPick ? "Space picks" : "No answer"
		updateActions()
	}
	const steps = createSteps(form)
	const decline = createDecline(
		form,
		() => cool(true),
		() => current().focus()
	)
	const previous = button("button", "Previous", () => !isHeld() && shown > 0 && go(shown - 1))
	const skip = button("button", "Skip", () => {
		if (isHeld()) return
		form.edit(shown, {skipped: true})
		if (shown < last) go(shown + 1)
		else next.focus()
	})
	const next = button("button ac-primary", "", ({detail}) => (detail < 2 || shown < last) && goOn())
	const progress = h("bdi", "progress")
	const status = set(h("div", "status"), {"aria-live": "polite"})
	const notice = set(h("div", "notice"), {role: "alert"})
	const announcer = liveRegion()
	const startOver = button("quiet", "Clear draft", () => {
		form.problems = []
		form.change({answers: questions.map(blankAnswer), message: "", index: 0, restored: false})
		current().focus()
	})
	const restored = h("div", "restored", "Restored from your earlier draft", startOver)
	const title = h("bdi", "title", request.title || "Agent question")
	const plate = h(
		"div",
		"plate",
		h("div", "header", title, last > 0 && progress, decline.triggers),
		decline.panel,
		restored,
		steps.element,
		h("div", "slots", ...slots.map(slot => slot.element)),
		h("div", "actions", last > 0 && previous, status, skip, next),
		notice
	)
	const before = !!request.before_html && rendered("before", request.before_html)
	const after = !!request.after_html && rendered("after", request.after_html)
	const element = h("div", "card tex2jax_ignore mathjax_ignore", before, plate, after, announcer)
	set(element, {role: "group", "aria-label": "Agent question", tabindex: "-1", "data-raised": look.raised, "data-stable": look.stable_position})
	function updateActions() {
		const answer = form.answer()
		const isLast = shown === last
		const open = isLast ? form.draft.answers.filter(other => !isDone(other)).length : 0
		const state = answer.skipped ? "Skipped" : open && isDone(answer) ? `${open} unanswered` : ""
		setText(status, form.sending ? "Sending" : reminder || state)
		set(status, {"data-keys": `Enter ${isLast ? "submits" : "goes on"} · Esc leaves`})
		setText(next, isLast ? "Submit" : "Next")
		set(next, {"aria-disabled": isHeld(), "data-ready": isDone(answer) && !open})
		set(skip, {"aria-disabled": isHeld(), "data-absent": !!questions[shown]?.required})
		set(previous, {"aria-disabled": isHeld() || shown === 0, "data-first": shown === 0})
	}
	function announce(lead) {
		setText(announcer, `${lead}Question ${shown + 1} of ${last + 1}: ${current().text.textContent}`)
	}
	function update(only) {
		const {index} = form.draft
		const hadFocus = hasFocus(element)
		reminder = ""
		for (const at of only === void 0 ? slots.keys() : [only]) {
			slots[at]?.update()
			steps.update(at)
		}
		decline.update()
		if (only !== void 0) return cool(false)
		if (index !== shown) {
			const motion = index > shown ? "forward" : "back"
			current().activate(false)
			shown = index
			current().activate(motion)
			if (hadFocus) current().focus()
			announce("")
			cool(true)
		} else if (hadFocus && form.problems[shown] && next.matches(":focus")) {
			current().focus()
		}
		updateActions()
		const total = `${last + 1}`
		setText(progress, `${`${shown + 1}`.padStart(total.length, " ")} of ${total}`)
		setText(notice, form.notice)
		restored.hidden = !form.draft.restored
	}
	listenForKeys(element, {
		goOn: enter,
		submit(target) {
			if (decline.panel.contains(target)) form.send("decline")
			else if (!cooldown || !isUntouched()) form.send("submit")
		},
		leave: () => leave(element),
		pick: key => current().pickByKey(key),
		move: (target, step) => steps.move(target, step) || current().move(target, step)
	})
	for (const [at, slot] of slots.entries()) slot.activate(at === shown && "")
	update()
	cool(true)
	form.listeners.add(update)
	const stopWatching = watchScrollers(element)
	setTimeout(() => {
		announce("The agent is asking. ")
		if (!focusIsFree()) return
		current().focus()
		element.scrollIntoView({block: "nearest"})
	}, ANNOUNCE_DELAY_MS)
	return {
		element,
		dispose() {
			form.listeners.delete(update)
			stopWatching()
			if (form.ended && hasFocus(element)) leave(element, true)
			element.remove()
		}
	}
}

function announceSent() {
	const region = document.body.appendChild(liveRegion())
	setTimeout(setText, ANNOUNCE_DELAY_MS, region, "Sent.")
	setTimeout(() => region.remove(), 3e3)
}
function connect(model) {
	const redraws = new Set()
	const page = new AbortController()
	const tell = type => model.send({type})
	let form
	let attention = new AbortController()
	let inlineViews = 0
	function mount(container, withRecords) {
		const records = h("div", "records")
		let drawn
		let plate
		const redraw = () => {
			for (const ending of withRecords ? model.get("endings").slice(records.children.length) : []) {
				records.append(rendered("record", ending.record_html))
			}
			if (drawn === form) return
			plate?.dispose()
			drawn = form
			plate = form && createPlate(form)
			if (plate) container.append(plate.element)
		}
		addStyles(model.get("stylesheet"), container)
		container.append(records)
		redraws.add(redraw)
		redraw()
		return () => {
			redraws.delete(redraw)
			plate?.dispose()
		}
	}
	const dock = createDock(container => mount(container, false))
	const updateDock = () => dock(!!form?.asking.waiting && !form.gone, inlineViews > 0)
	function follow() {
		const endingOf = token => model.get("endings").find(e => e.token === token)
		const ending = endingOf(form?.asking.token)
		const asking = model.get("asking")
		if (form && (ending || form.asking.token !== asking.token)) {
			if (form.hasSent && ending?.by_person) announceSent()
			form.end(ending?.keep_draft ?? true)
			form = void 0
			attention.abort()
		}
		if (!form && !endingOf(asking.token)) {
			form = new Form(model)
			attention = new AbortController()
			if (asking.storage_key) markTitle(attention.signal)
			if (asking.look.chime) chime()
		}
		for (const redraw of redraws) redraw()
		updateDock()
		if (ending && !asking.waiting) {
			model.set("endings_seen", model.get("endings").length)
			model.save_changes()
		}
	}
	model.on("change:asking", follow)
	model.on("change:endings", follow)
	model.on("change:draft", () => form?.adopt(model.get("draft")))
	model.on("msg:custom", verdict => form?.receive(verdict))
	model.on("comm_live_update", () => {
		form?.loseKernel()
		attention.abort()
		updateDock()
	})
	const save = () => form?.save()
	addEventListener("pagehide", save, page)
	document.addEventListener("visibilitychange", save, page)
	follow()
	tell("loaded")
	return {
		render(el) {
			const unmount = mount(el, true)
			let output = null
			const rememberOutput = () => {
				output = el.parentElement
			}
			redraws.add(rememberOutput)
			inlineViews += 1
			updateDock()
			return () => {
				redraws.delete(rememberOutput)
				unmount()
				inlineViews -= 1
				updateDock()
				if (form) return
				if (model.get("asking").waiting) output?.append(...el.children)
				else if (!inlineViews && !page.signal.aborted) tell("unused")
			}
		},
		dispose() {
			save()
			page.abort()
			attention.abort()
			form = void 0
			updateDock()
		}
	}
}
var widget = () => {
	let card
	return {
		initialize({model}) {
			card = connect(model)
			return card.dispose
		},
		render: ({el}) => card.render(el)
	}
}
var card_default = widget
export {card_default as default}
