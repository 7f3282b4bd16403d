// hx-swap="morph": changes only what differs, so that a live update never takes the focus away,
// swallows a tap, closes a <details> or restarts an animation. Elements are matched by id.
// The children of a [data-keep] element belong to a script, and are left alone.
(() => {
  const same = (old, fresh) => old.nodeName === fresh.nodeName && old.id === fresh.id;

  function morphChildren(parent, model) {
    const wanted = new Set([...model.children].map((child) => child.id));
    for (const child of [...parent.children]) {
      if (child.id && !wanted.has(child.id)) child.remove();
    }
    const unused = [...parent.childNodes];
    const nodes = [...model.childNodes].map((fresh) => {
      const index = unused.findIndex((old) => same(old, fresh));
      if (index < 0) return fresh;
      const [old] = unused.splice(index, 1);
      morph(old, fresh);
      return old;
    });
    unused.forEach((node) => node.remove());
    arrange(parent, nodes);
  }

  // Moving an element blurs it and replays its animation, so text is moved around elements.
  function arrange(parent, nodes) {
    let previous = null;
    for (const node of nodes) {
      let next = previous ? previous.nextSibling : parent.firstChild;
      if (node.nodeType === Node.ELEMENT_NODE) {
        while (next && next.nodeType !== Node.ELEMENT_NODE) next = next.nextSibling;
      }
      if (node !== next) parent.insertBefore(node, next);
      previous = node;
    }
  }

  function morph(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    for (const { name } of [...old.attributes]) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    if (!old.hasAttribute("data-keep")) morphChildren(old, fresh);
  }

  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      const focused = document.activeElement;
      morphChildren(target, fragment);
      if (focused.isConnected && document.activeElement !== focused) {
        focused.focus({ preventScroll: true });
      }
      return [...target.children];
    },
  });
})();
