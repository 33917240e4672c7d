#!/bin/bash
#SBATCH --job-name=cardsharp-merge --output=logs/merge-%j.log
# Joins the shards. The arguments are the command. A result file appears only when it is a whole one.
"$@" shard-*.ckpt >.result.draft && mv .result.draft result.txt
