/* Made by `make js`. Do not edit. */

function h(tag, name, ...children) {
	const element = document.createElement(tag)
	element.className = `ac-${name}`
	element.append(...children.filter(child => !!child))
	return element
}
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

var widget = {
	render({model, el}) {
		const tell = (type, permission = "") => model.send({type, permission})
		const choices = Object.entries(model.get("choices")).map(([value, wording]) => new Option(wording, value))
		const dropdown = h("select", "dropdown", ...choices)
		const follow = () => {
			dropdown.value = model.get("permission")
		}
		dropdown.onchange = () => tell("chosen", dropdown.value)
		const footer = set(
			h(
				"div",
				"footer",
				h("label", "choice", "When an agent has a question", dropdown),
				button("link", "More settings", () => tell("open_settings"))
			),
			{role: "group", "aria-label": "Question permission", "data-lm-suppress-shortcuts": true}
		)
		footer.onkeydown = event => event.stopPropagation()
		model.on("change:permission", follow)
		follow()
		el.append(footer)
		const observer = new IntersectionObserver(entries => {
			if (!entries.some(entry => entry.isIntersecting)) return
			observer.disconnect()
			tell("drawn")
		})
		observer.observe(footer)
		return () => observer.disconnect()
	}
}
var footer_default = widget
export {footer_default as default}
