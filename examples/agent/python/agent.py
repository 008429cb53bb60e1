"""python agent.py MODEL "A question" [auditor|planner]

Prints the request that an OpenAI client takes as `client.chat.completions.create(**request)`.
"""

import json
import sys

from harbour_prompt import Scope, render

SUBAGENTS: dict[str, Scope] = {"auditor": "auditor", "planner": "planner"}


def request(model: str, message: str, scope: Scope | None) -> dict[str, object]:
    prompt = render(scope=scope, api="openai", notes=["The east pier is closed.", "Buoy 4 is unlit."])
    return {
        "model": model,
        "messages": [
            {"role": "system", "content": prompt["system"]},
            {"role": "user", "content": prompt["context"]},
            {"role": "user", "content": message},
        ],
        "tools": [{"type": "function", "function": tool} for tool in prompt["tools"]],
    }


if __name__ == "__main__":
    model, message, *rest = sys.argv[1:]
    print(json.dumps(request(model, message, SUBAGENTS[rest[0]] if rest else None), indent=2))
