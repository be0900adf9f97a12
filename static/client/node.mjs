/** The package's entry on Node, which has no WebSocket of its own before version 22. */
import WebSocket from "ws";
import { Link } from "./link.js";

Link.WebSocket = WebSocket;

export * from "./index.js";
