"""The least that a real agent does: it shows the model each file, and keeps its rewrite."""
import json
import os
import re
import subprocess
import urllib.request
from pathlib import Path


def ask(prompt):
    request = urllib.request.Request(
        os.environ["OPENAI_BASE_URL"] + "/chat/completions",
        json.dumps({"messages": [{"role": "user", "content": prompt}]}).encode(),
        {"Content-Type": "application/json"},
    )
    with urllib.request.urlopen(request) as response:
        return json.load(response)["choices"][0]["message"]["content"]


def agent_main(task):
    for name in subprocess.check_output(["git", "ls-files"], text=True).splitlines():
        reply = ask(
            f"{task['problem_statement']}\n\nThis is {name}:\n```\n{Path(name).read_text()}```\n"
            "If it needs a change, reply with all of the new file in one code block."
        )
        code = re.search(r"```\w*\n(.*?)```", reply, re.DOTALL)
        if code:
            Path(name).write_text(code[1])
    return subprocess.check_output(["git", "diff"], text=True)
