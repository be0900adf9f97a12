"""The API's two descriptions, made from the types of the routes, frames and commands."""
