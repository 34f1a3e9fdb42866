// A browser would open a dropped file in place of the page. So a file that nothing on the page takes gets a message.
{
  const TAKES_NONE = "This page takes no files. Drop it on the start page.";

  /** @param {DragEvent} event */
  const isStray = ({ dataTransfer, target, defaultPrevented }) =>
    !defaultPrevented && dataTransfer?.types.includes("Files") && !(target instanceof HTMLInputElement && target.type === "file");

  /** @param {DragEvent} event */
  const refuse = async (event) => {
    if (!isStray(event)) return;
    event.preventDefault();
    const advice = /** @type {HTMLTemplateElement | null} */ (document.getElementById("drop-advice"));
    (await import("./messages.js")).tell(advice?.dataset.text ?? TAKES_NONE, { briefly: false, buttons: advice?.innerHTML });
  };

  addEventListener("dragover", (event) => isStray(event) && event.preventDefault());
  // It is added only as the drop begins, so that it comes after the page's own listeners.
  addEventListener("drop", () => addEventListener("drop", refuse, { once: true }), { capture: true });
}
