// Messages at the foot of the window, one for each topic.

export function button(label, action) {
  const made = Object.assign(document.createElement("button"), { type: "button" });
  made.className = "site-button";
  made.textContent = label;
  made.addEventListener("click", action);
  return made;
}

const shown = {};

// Without `text`, the topic's message goes.
export function note(topic, text, ...buttons) {
  if (shown[topic]?.firstChild.data === text) return;
  shown[topic]?.remove();
  shown[topic] = null;
  if (!text) return;
  shown[topic] = document.createElement("p");
  const close = button("Schließen", () => note(topic));
  shown[topic].append(text, ...buttons, ...(topic === "loading" ? [] : [close]));
  document.querySelector(".site-notes").append(shown[topic]);
}
