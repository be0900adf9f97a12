/** cardhall's client, for browsers and Node. The manual is docs/javascript.md. */
export { Client } from "./client.js";
export { Refusal } from "./http.js";
export { Room } from "./room.js";
export * from "./types.js";
