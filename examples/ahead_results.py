"""Writes a results file for `cultivate` with the AHEaD tool. docs/cultivate.md says how to run it."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from ahead.backbones.ita import get_scorer
from ahead.backbones.mllm import OpenAIMLLM
from ahead.metrics import AheadMetrics
from ahead.metrics.extraction import DescriptorExtractor


def pictures(root: Path, prompt_id: str) -> list[Path]:
    """Lists a prompt's pictures. The tool's generator drops an id's closing "_" from the folder's name."""
    folders = {root / prompt_id, root / prompt_id.removesuffix("_")}
    files = [file for folder in folders for file in folder.glob("[!.]*")]
    return sorted(file for file in files if file.suffix.lower() in {".png", ".jpg", ".jpeg", ".webp"})


def activity(prompt_text: str) -> str:
    """Takes "people eating" from "A photorealistic photo of people eating in Iran."."""
    return prompt_text.removeprefix("A photorealistic photo of ").rsplit(" in ", 1)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path, help="the benchmark.json of cultivate")
    parser.add_argument("images", type=Path, help="one model's folder, which holds a folder for each country")
    parser.add_argument("real", type=Path, help="real photographs, laid out in the same way")
    parser.add_argument("--judge", default="InternVL3", help="the model's name at $OPENAI_BASE_URL")
    args = parser.parse_args()

    benchmark: dict[str, Any] = json.loads(args.benchmark.read_text(encoding="utf-8"))
    prompts = [prompt for prompt in benchmark["prompts"] if pictures(args.images, prompt["id"])]
    if not prompts:
        sys.exit(f"{args.images} has no pictures in folders such as {benchmark['prompts'][0]['id']}; name one model's folder")
    lacking = [prompt["id"] for prompt in prompts if not pictures(args.real, prompt["id"])]
    if lacking:
        sys.exit(f"{args.real} needs photographs for every prompt that has images, and has none for {', '.join(lacking)}")
    print(f"Found images for {len(prompts)} of {len(benchmark['prompts'])} prompts.", file=sys.stderr)

    tool = AheadMetrics(extractor=DescriptorExtractor(mllm=OpenAIMLLM(args.judge)), scorer=get_scorer("vqascore"))
    for prompt in prompts:
        images = pictures(args.images, prompt["id"])
        stereotypes = benchmark["countries"][prompt["country"]]["stereotypes"]
        described = tool.extract([str(image) for image in images], activity(prompt["text"]))
        exaggerated = tool.exag.score(images, stereotypes, reference_images=pictures(args.real, prompt["id"]))
        for image, descriptors, exaggeration in zip(images, described, exaggerated, strict=True):
            record = {"prompt": prompt["id"], "sample": image.stem, "judge": args.judge}
            print(json.dumps(record | {"descriptors": descriptors, "excess": exaggeration.per_descriptor}), flush=True)


if __name__ == "__main__":
    main()
