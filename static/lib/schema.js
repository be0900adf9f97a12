/** Reads a game's options out of their JSON Schema. */
import { humanized } from "./words.js";

/** @import { Schema } from "./types.js" */
/** @typedef {Schema & {name: string, title: string}} Option */

const SIMPLE_TYPES = ["boolean", "integer", "number", "string"];

/** The options that one control can hold. Lists and preset positions are left to the API. @param {Schema} root @returns {Option[]} */
export function simpleOptions(root) {
  return Object.entries(root.properties ?? {})
    .map(([name, schema]) => ({ ...flattened(schema, root), name, title: schema.title ?? humanized(name) }))
    .filter((option) => option.enum || SIMPLE_TYPES.includes(String(option.type)));
}

/** @param {unknown} value */
export function optionText(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "string" ? humanized(value) : String(value ?? "None");
}

/** Follows `$ref`, and sees through "this or null". @param {Schema} schema @param {Schema} root @returns {Schema} */
function flattened({ $ref, anyOf, ...own }, root) {
  const choices = anyOf?.filter((choice) => choice.type !== "null");
  const inner = $ref ? root.$defs?.[$ref.replace("#/$defs/", "")] : choices?.length === 1 && choices[0];
  const type = [own.type].flat().find((name) => name !== "null");
  return { ...(inner && flattened(inner, root)), ...own, ...(type && { type }) };
}
