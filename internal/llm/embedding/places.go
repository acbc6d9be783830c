package embedding

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/llm/encoder"
	"cultureboard/internal/progress"
	"cultureboard/internal/text"
)

// The one model that is downloaded, and its publisher's revision.
const (
	pinnedModel    = "sentence-transformers/all-MiniLM-L6-v2"
	pinnedRevision = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)

var pinnedFiles = []upstream.File{
	{Path: "config.json", SHA256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
	{Path: "sentence_bert_config.json", SHA256: "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"},
	{Path: "1_Pooling/config.json", SHA256: "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"},
	{Path: "tokenizer.json", SHA256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
	{Path: "model.safetensors", SHA256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
}

// Places says where models are looked for, in this order. Any folder may be "".
type Places struct {
	// ModelsDir has a folder for each model, by its name.
	ModelsDir string
	// HubCache is Hugging Face's own cache.
	HubCache string
	// CacheDir keeps the model that is downloaded, and the vectors.
	CacheDir string
	// Hub is where to download from, or "" for not at all.
	Hub string
}

// PlacesHere adds what Hugging Face's environment variables say, or their defaults.
func PlacesHere(modelsDir, cacheDir string) Places {
	home, _ := os.UserHomeDir() // without one, nothing is found there
	caches := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache"))
	hubHome := cmp.Or(os.Getenv("HF_HOME"), filepath.Join(caches, "huggingface"))
	places := Places{ModelsDir: modelsDir, CacheDir: cacheDir, HubCache: cmp.Or(os.Getenv("HF_HUB_CACHE"), filepath.Join(hubHome, "hub"))}
	if !slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE"))) {
		places.Hub = cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co")
	}
	return places
}

// fullName adds the publisher that sentence-transformers takes a bare name to have.
func fullName(model string) string {
	if strings.Contains(model, "/") {
		return model
	}
	return "sentence-transformers/" + model
}

func (p Places) mayDownload(model string) bool {
	return fullName(model) == pinnedModel && p.Hub != "" && p.CacheDir != ""
}

func (p Places) downloadFolder() string {
	return filepath.Join(p.CacheDir, "models", path.Base(pinnedModel))
}

// find gives a model's folder, or "". One in ModelsDir counts whatever it lacks, since the operator means that one.
func (p Places) find(model string) string {
	if !filepath.IsLocal(model) {
		return ""
	}
	if named := filepath.Join(p.ModelsDir, model); p.ModelsDir != "" && exists(named) {
		return named
	}
	var candidates []string
	if p.HubCache != "" {
		repository := filepath.Join(p.HubCache, "models--"+strings.ReplaceAll(fullName(model), "/", "--"))
		latest, _ := os.ReadFile(filepath.Join(repository, "refs", "main")) // without it, there is no such snapshot
		for _, revision := range []string{pinnedRevision, strings.TrimSpace(string(latest))} {
			candidates = append(candidates, filepath.Join(repository, "snapshots", revision))
		}
	}
	if fullName(model) == pinnedModel && p.CacheDir != "" {
		candidates = append(candidates, p.downloadFolder())
	}
	for _, folder := range candidates {
		if !slices.ContainsFunc(encoder.Files(), func(name string) bool { return !exists(filepath.Join(folder, name)) }) {
			return folder
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// fetch gives a model's folder, and downloads it first if need be.
func (p Places) fetch(ctx context.Context, model string, notes *progress.Reporter) (folder string, err error) {
	if folder := p.find(model); folder != "" {
		return folder, nil
	}
	if !p.mayDownload(model) {
		return "", benchmark.Errorf(benchmark.Unavailable, "the embedding model %s is not on this machine, and %s. %s",
			text.Quote(model), p.whyNoDownload(model), howToSupply(model))
	}
	folder = p.downloadFolder()
	notes.Note("Downloading the embedding model %s (91 MB, Apache 2.0) into %s. This is done once.", pinnedModel, folder)
	source := upstream.Source{BaseURL: strings.TrimRight(p.Hub, "/") + "/" + pinnedModel + "/resolve/" + pinnedRevision, Files: pinnedFiles}
	err = dataset.Dataset{Source: source}.Download(ctx, folder, dataset.DownloadOptions{Progress: notes, MaxSize: 100_000_000})
	if err != nil && !errors.Is(err, ctx.Err()) {
		return "", benchmark.Errorf(benchmark.Unavailable, "the embedding model %s could not be fetched: %v. Try again, "+
			"or set HF_ENDPOINT to a mirror. %s", text.Quote(model), err, howToSupply(model))
	}
	return folder, err
}

func (p Places) whyNoDownload(model string) string {
	switch {
	case fullName(model) != pinnedModel:
		return "only " + path.Base(pinnedModel) + " is downloaded"
	case p.Hub == "":
		return "HF_HUB_OFFLINE forbids downloading it"
	}
	return "without --cache-dir there is nowhere to download it to"
}

func howToSupply(model string) string {
	return "To supply it, put its files (" + text.Join(encoder.Files()) + ") in DIR/" + model + " and give --models-dir DIR, " +
		"or give --embeddings-url of a server that has it"
}

// advice says what to do about a folder that cannot be loaded.
func (p Places) advice(model, folder string) string {
	if folder == p.downloadFolder() && p.mayDownload(model) {
		return "Delete that folder, and it will be downloaded again"
	}
	return "If a file is missing or damaged, copy it from the publisher again. For a model of another kind, give --embeddings-url of a server that runs it"
}
