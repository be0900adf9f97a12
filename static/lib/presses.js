/** One listener for all of a table's buttons, since those that are patched in place keep no listener of their own. */

/**
 * Calls `press` with the `data-action` and `data-value` of each button pressed inside `parent`.
 * @param {HTMLElement} parent
 * @param {(action: string, value: string) => void} press
 */
export function listenForPresses(parent, press) {
  parent.addEventListener("click", ({ target, detail: clicks }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button?.dataset.action) return;
    // The second half of a double click would land on whatever took the button's place in the bar.
    if (button.matches(".button") && (clicks > 1 || button.matches('[aria-disabled="true"]'))) return;
    press(button.dataset.action, button.dataset.value ?? "");
  });
}
