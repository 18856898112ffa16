// A group of buttons that is one tab stop, with arrows to move within it.

/** Up and down move by `columns()` buttons. */
export function makeToolbar(node, columns = () => 1) {
  const buttons = () => [...node.querySelectorAll("button")];
  node.addEventListener("focusin", ({ target }) => {
    for (const button of buttons()) button.tabIndex = button === target ? 0 : -1;
  });
  node.addEventListener("keydown", (event) => {
    const all = buttons();
    const at = all.indexOf(event.target);
    const right = getComputedStyle(node).direction === "rtl" ? -1 : 1;
    const to = {
      ArrowLeft: at - right,
      ArrowRight: at + right,
      ArrowUp: at - columns(),
      ArrowDown: at + columns(),
      Home: 0,
      End: all.length - 1,
    }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    all[Math.min(to, all.length - 1)]?.focus();
  });
}
