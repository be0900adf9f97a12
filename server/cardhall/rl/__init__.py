"""Games as PettingZoo environments, and policies as bots. It needs the `rl` extra."""

try:
    from cardhall.rl.environment import GameEnv, env
    from cardhall.rl.policy import Policy, policy_bot
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"cardhall.rl needs {error.name}, which comes with the rl extra: pip install 'cardhall[rl]'",
        name=error.name,
    ) from None

__all__ = ["GameEnv", "Policy", "env", "policy_bot"]
