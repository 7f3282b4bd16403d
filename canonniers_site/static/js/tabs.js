// Over HTTP/1.1 a browser gives a site six connections, for all its tabs. So only the three that
// were last in front keep a stream open, and the others poll.
const tabs = (() => {
  const MOST_STREAMS = 3;
  const GONE_AFTER = 90000; // a hidden tab's timers may run only once a minute
  const isLimited = !/^h[23]/.test(performance.getEntriesByType("navigation")[0]?.nextHopProtocol);
  const channel = new BroadcastChannel("streams");
  const id = Math.random();
  const others = new Map();
  let frontAt = Date.now() + id;
  let told = { at: 0 };

  channel.onmessage = ({ data }) => {
    others.set(data.id, data);
    dispatchEvent(new Event("tabs:changed"));
  };
  addEventListener("focus", () => (frontAt = Date.now() + id));

  function mayListen(isWanted) {
    const now = Date.now();
    const claim = isWanted ? frontAt : 0;
    if (claim !== told.claim || now - told.at > 5000) channel.postMessage((told = { id, claim, at: now }));
    const ahead = [...others.values()].filter((tab) => tab.claim > claim && now - tab.at < GONE_AFTER);
    return Boolean(isWanted) && !(isLimited && ahead.length >= MOST_STREAMS);
  }

  return { mayListen };
})();
