/** Importing this waits for the stylesheet that the result screen and the viewer share. */
import { addStylesheet } from "../ui/on-demand.js";

await addStylesheet(new URL("./replay.css", import.meta.url).href);
