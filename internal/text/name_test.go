package text_test

import (
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/text"
)

func TestWhichNamesAreOneModel(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"SD 3.5", "sd-3.5"}: true, {"GPT-4o", "gpt4o"}: true, {"Llama 3 8B", "llama3_8b"}: true, {"Qwen2 - 7B", "ＱＷＥＮ２–７Ｂ"}: true,
		{"gpt-4o-2024-08-06", "GPT4o 20240806"}: true, {"gpt-4-2024-04-09", "gpt4_20240409"}: true,
		{"Qwen2-7B", "Qwen-27B"}: false, {"Llama-3.1-8B", "Llama-31-8B"}: false, {"Llama-3-1-8B", "Llama-31-8B"}: false,
		{"Llama-3.1-8B", "Llama-3.18B"}: false, {"Gemma 2 2B", "Gemma 22B"}: false, {"gemma-3-12b", "gemma-31-2b"}: false,
	} {
		if got := text.NameKey(pair[0]) == text.NameKey(pair[1]); got != same {
			t.Errorf("%q are one model: %v", pair, got)
		}
	}
}

func TestAModelsSlugNamesItAndOneModelHasOneLooseKey(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`([aB2７.]|[ _–-]|2024|08){0,10}`).Draw(t, "name")
		if text.NameKey(text.NameSlug(name)) != text.NameKey(name) || text.LooseKey(text.NameKey(name)) != text.LooseKey(name) {
			t.Fatalf("%q has the key %q and the slug %q", name, text.NameKey(name), text.NameSlug(name))
		}
	})
}
