"""A few steps of TRL's GRPO trainer on Countdown, small enough for a laptop's CPU.

It needs `pip install trl`, and downloads a model of 270 MB. This shows the wiring: three steps
teach a model nothing.
"""

import tempfile
from functools import partial

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

from cardsharp import make24, rewards


def row(puzzle: make24.Puzzle) -> dict[str, object]:
    question = f"Make {puzzle.target} from {puzzle.cards} with + - * /. End with the equation."
    prompt = [{"role": "user", "content": question}]
    return {"prompt": prompt, "nums": puzzle.cards, "target": puzzle.target}


puzzles = make24.deal(64, seed=1, deck="1..9", hand_size=2, targets="2..18", shuffle=True)

with tempfile.TemporaryDirectory() as folder:
    GRPOTrainer(
        model="HuggingFaceTB/SmolLM2-135M-Instruct",
        reward_funcs=partial(rewards.countdown_reward, format_score=0.1),
        train_dataset=Dataset.from_list([row(puzzle) for puzzle in puzzles]),
        args=GRPOConfig(
            output_dir=folder,
            max_steps=3,
            per_device_train_batch_size=4,
            num_generations=4,
            max_completion_length=16,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
            use_cpu=True,
            bf16=False,
            gradient_checkpointing=False,
        ),
    ).train()
