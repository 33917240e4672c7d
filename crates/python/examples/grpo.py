"""A few steps of TRL's GRPO trainer on Countdown, small enough for a laptop's CPU.

It needs `pip install trl`, and downloads a model of 270 MB. It writes a data set to data/, and the
model's answers to the test split to before.jsonl and after.jsonl. This shows the wiring: three
steps teach a model nothing.
"""

import tempfile
from functools import partial

from datasets import load_dataset
from transformers import pipeline
from trl import GRPOConfig, GRPOTrainer

from cardsharp import make24, rewards

sizes = {"train": 64, "test": 8}
make24.dataset("data", sizes, layout="trl", seed=1, deck="1..20", hand_size=2, targets="2..30")
data = load_dataset("data")


def answer(trainer: GRPOTrainer, path: str) -> None:
    trainer.model.eval()
    write = pipeline("text-generation", trainer.model, tokenizer=trainer.processing_class)
    chats = write(list(data["test"]["prompt"]), max_new_tokens=24, return_full_text=False)
    replies = [chat[0]["generated_text"] for chat in chats]
    data["test"].add_column("response", replies).to_json(path)


with tempfile.TemporaryDirectory() as folder:
    trainer = GRPOTrainer(
        model="HuggingFaceTB/SmolLM2-135M-Instruct",
        reward_funcs=partial(rewards.countdown_reward, format_score=0.1, step_score=0.5),
        train_dataset=data["train"],
        args=GRPOConfig(
            output_dir=folder,
            max_steps=3,
            per_device_train_batch_size=4,
            num_generations=4,
            max_completion_length=24,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
            use_cpu=True,
            bf16=False,
            gradient_checkpointing=False,
        ),
    )
    answer(trainer, "before.jsonl")
    trainer.train()
    answer(trainer, "after.jsonl")
