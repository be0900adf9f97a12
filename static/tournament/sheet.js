/** Importing this puts the tournament's styles on the page. */
import { addStylesheet } from "../ui/on-demand.js";

await addStylesheet(new URL("./tournament.css", import.meta.url).href);
