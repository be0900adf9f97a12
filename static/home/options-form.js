/** Controls for a game's options, made from their schema. */
import { el } from "../lib/dom.js";
import { optionText, simpleOptions } from "../lib/schema.js";
import { checkField, field } from "../ui/forms.js";

/** @param {import("../lib/types.js").Schema} schema */
export function optionsForm(schema) {
  const controls = simpleOptions(schema).map((option) => ({ option, ...control(option) }));
  return {
    fields: controls.map(({ element }) => element),
    /** The options that differ from their defaults. */
    values: () =>
      Object.fromEntries(
        controls
          .filter(({ option, read }) => read() !== undefined && read() !== option.default)
          .map(({ option, read }) => [option.name, read()]),
      ),
  };
}

/** @param {import("../lib/schema.js").Option} option @returns {{element: HTMLElement, read: () => unknown}} */
function control({ title, description, type, enum: choices, default: usual, ...range }) {
  if (choices) {
    const values = choices.includes(usual) ? choices : [usual, ...choices];
    const select = el("select", values.map((value) => el("option", { selected: value === usual }, value == null ? "Automatic" : optionText(value))));
    return { element: field(title, select, description), read: () => values[select.selectedIndex] };
  }
  if (type === "boolean") {
    const checkbox = el("input", { type: "checkbox", checked: usual === true });
    return { element: checkField(title, checkbox, description), read: () => checkbox.checked };
  }
  const numeric = type !== "string";
  const input = el("input", { value: usual, required: usual != null });
  if (numeric) limit(input, type === "integer", range);
  const read = () => (input.value === "" ? undefined : numeric ? input.valueAsNumber : input.value);
  return { element: field(title, input, description), read };
}

/** @param {HTMLInputElement} input @param {boolean} whole @param {import("../lib/types.js").Schema} range */
function limit(input, whole, { minimum, maximum, exclusiveMinimum: above = -Infinity, exclusiveMaximum: below = Infinity }) {
  Object.assign(input, { type: "number", min: minimum ?? "", max: maximum ?? "", step: whole ? 1 : "any" });
  // An input's own bounds are always inclusive.
  input.addEventListener("input", () => {
    const value = input.valueAsNumber;
    input.setCustomValidity(value <= above ? `It must be more than ${above}.` : value >= below ? `It must be less than ${below}.` : "");
  });
}
