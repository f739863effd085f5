// The little of a browser that the modules under test expect. Import it before them.
const network = new EventTarget();
globalThis.addEventListener = network.addEventListener.bind(network);
globalThis.dispatchEvent = network.dispatchEvent.bind(network);
globalThis.document = { cookie: "csrftoken=token" };
globalThis.navigator ??= {};
// Node 18 has it only behind a flag.
globalThis.CustomEvent ??= class extends Event {
  constructor(type, { detail }) {
    super(type);
    this.detail = detail;
  }
};

/** The deck opens 5H 7H 8D 9D AC KD KC KH 5C 3S 9S 2H 6S, and 2S 3D TH AS come next. */
export const { variants, deck } = JSON.parse(process.env.TENS_TEST_FACTS);

export const settle = () => new Promise((resolve) => setImmediate(resolve));

/** Ends every wait between retries. */
export function comeOnline() {
  network.dispatchEvent(new Event("online"));
  return settle();
}

/** Holds each request until the test answers or loses it. */
export function holdRequests() {
  const requests = [];
  globalThis.fetch = (url, options) =>
    new Promise((resolve, reject) => {
      requests.push({
        route: url.replace("/api/v1/", ""),
        body: options.body && JSON.parse(options.body),
        answer(body, status = 200) {
          const text = typeof body === "string" ? body : JSON.stringify(body);
          resolve({
            ok: status < 400,
            status,
            headers: new Map(),
            json: async () => JSON.parse(text),
          });
          return settle();
        },
        lose() {
          reject(new TypeError("Failed to fetch"));
          return settle();
        },
      });
    });
  return requests;
}
