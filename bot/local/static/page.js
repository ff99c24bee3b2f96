// Follows simcord's app.js, and makes its command picker take what people type into Discord's.
{
  const form = document.getElementById("channel-composer");
  const line = document.getElementById("channel-composer-input");
  const draft = () => window.simcordPreview.commandPicker.draft;
  const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

  // Turns the picked command back into a line of text, which the server reads when it is sent.
  function backToText(values) {
    const { invocation } = draft();
    form.querySelector(".command-context-close").click();
    line.value = [`/${invocation}`, ...values].join(" ");
    changed(line);
  }

  const given = () => draft().options.filter((option) => option.present);
  const written = (option) => `${option.name}:${option.display}`;
  const holdsFile = () => given().some((option) => option.type === "attachment");

  // A command's full name picks that command, whichever entry is lit. Enter also runs it, if it needs nothing more.
  function pickByName(event) {
    const typed = line.value.trim().toLowerCase();
    const title = [...form.querySelectorAll(".command-entry strong")].find((each) => each.textContent === typed);
    if (!title) return;
    event.preventDefault();
    event.stopPropagation();
    title.click();
    if (event.key === "Enter" && draft().submittable) form.requestSubmit();
  }

  // As in Discord, a slash starts a command wherever the keyboard was.
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "/" && !target.matches("input, textarea")) line.focus();
  });

  let arrowed = false;
  line.addEventListener("input", () => { arrowed = false; });
  form.addEventListener("keydown", (event) => {
    if (event.isComposing || event.ctrlKey || event.metaKey) return;
    if (event.target === line) {
      arrowed ||= event.key.startsWith("Arrow");
      if (["Enter", "Tab"].includes(event.key) && !event.shiftKey && !arrowed) pickByName(event);
    } else if (event.target.matches(".command-chip") && /^\S$/.test(event.key) && !holdsFile()) {
      backToText([...given().map(written), ""]);
    }
  }, true);

  // An option's name, typed or pasted into another's box, starts that option.
  form.addEventListener("input", ({ target: field }) => {
    if (!field.matches(".command-option-input") || holdsFile()) return;
    const own = field.dataset.option;
    const words = field.value.split(/\s/);
    const names = (word) => draft().options.some(({ name }) => word.startsWith(`${name}:`));
    if (!words.some(names)) return;
    const others = given().filter(({ name }) => name !== own).map(written);
    backToText([...others, names(words[0]) ? field.value : `${own}:${field.value}`]);
  });

  // simcord asks the bot for choices only when a box changes.
  form.addEventListener("focusin", ({ target: field }) => {
    if (field.matches(".command-option-input[role=combobox]:not([aria-invalid])") && !field.value) changed(field);
  });

  // Once the last value is chosen, Enter sends. It would otherwise do nothing, or swap the value for the list's first.
  form.addEventListener("click", ({ target }) => {
    if (!target.closest(".command-suggestion")) return;
    if (document.activeElement !== document.body && !document.activeElement.value) return;
    const chip = form.querySelector(".command-chip");
    chip.focus();
    chip.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  });
}
