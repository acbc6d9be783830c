package encoder

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"cultureboard/internal/text"
)

// config is config.json and sentence_bert_config.json together.
type config struct {
	Architecture string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionKind string  `json:"position_embedding_type"`
	IsDecoder    bool    `json:"is_decoder"`
	Vocabulary   int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	TokenTypes   int     `json:"type_vocab_size"`
	Width        int     `json:"hidden_size"`
	InnerWidth   int     `json:"intermediate_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Epsilon      float64 `json:"layer_norm_eps"`

	MaxTokens int  `json:"max_seq_length"`
	Lowercase bool `json:"do_lower_case"`
}

var errMissing = errors.New("is missing")

func readFile(folder fs.FS, name string) ([]byte, error) {
	content, err := fs.ReadFile(folder, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errMissing
	} else if err != nil {
		return nil, fmt.Errorf("cannot be read (%w)", err)
	}
	return content, nil
}

func readJSON[T any](folder fs.FS, name string, into *T) error {
	content, err := readFile(folder, name)
	if err != nil {
		return fmt.Errorf("%s %w", name, err)
	}
	if err := json.Unmarshal(content, into); err != nil {
		return fmt.Errorf("%s is damaged or cut short (%w)", name, err)
	}
	return nil
}

// otherKind is the error for a whole file of a model that cannot be run here.
func otherKind(file, has, needed string) error {
	return fmt.Errorf("%s names %s, and only %s can be run here", file, has, needed)
}

func readConfig(folder fs.FS) (c config, err error) {
	if err := readJSON(folder, configFile, &c); err != nil {
		return c, err
	}
	switch {
	case c.Architecture != "bert":
		return c, otherKind(configFile, "the architecture "+text.Quote(c.Architecture), "BERT")
	case c.IsDecoder:
		return c, otherKind(configFile, "a decoder", "an encoder")
	case c.Activation != "gelu":
		return c, otherKind(configFile, "the activation "+text.Quote(c.Activation), `"gelu"`)
	case cmp.Or(c.PositionKind, "absolute") != "absolute":
		return c, otherKind(configFile, "positions of the kind "+text.Quote(c.PositionKind), `"absolute"`)
	case min(c.Vocabulary, c.Positions, c.TokenTypes, c.Width, c.InnerWidth, c.Layers, c.Heads) < 1 || c.Width%c.Heads != 0 || c.Epsilon <= 0:
		return c, fmt.Errorf("%s lacks some of the model's sizes, or they do not fit together", configFile)
	}
	if err := readJSON(folder, sentenceFile, &c); err != nil {
		return c, err
	}
	c.MaxTokens = min(cmp.Or(c.MaxTokens, c.Positions), c.Positions)
	if c.MaxTokens < 3 {
		return c, fmt.Errorf("%s leaves no room for a text in max_seq_length", sentenceFile)
	}
	return c, cmp.Or(checkPooling(folder), checkModules(folder), checkPrompts(folder))
}

// checkPooling reads both ways in which the file is written: a flag for each kind, or the kind's name.
func checkPooling(folder fs.FS) error {
	var settings map[string]json.RawMessage
	if err := readJSON(folder, poolingFile, &settings); err != nil {
		return err
	}
	var kinds []string
	for name, value := range settings {
		if kind, isFlag := strings.CutPrefix(name, "pooling_mode_"); isFlag && string(value) == "true" {
			kinds = append(kinds, strings.TrimSuffix(kind, "_tokens"))
		} else if name == "pooling_mode" {
			kinds = append(kinds, strings.Trim(string(value), `"`))
		}
	}
	if len(kinds) == 0 {
		return otherKind(poolingFile, "no pooling", "the mean")
	}
	if kind := strings.Join(text.Distinct(kinds), " and "); kind != "mean" {
		return otherKind(poolingFile, "pooling by "+text.Quote(kind), "the mean")
	}
	return nil
}

// checkModules lets a model scale its vectors, which changes no cosine, but do nothing else to them.
func checkModules(folder fs.FS) error {
	var modules []struct{ Type string }
	if err := readJSON(folder, modulesFile, &modules); err != nil && !errors.Is(err, errMissing) {
		return err
	}
	for _, module := range modules {
		if kind := path.Ext(module.Type); kind != ".Transformer" && kind != ".Pooling" && kind != ".Normalize" {
			return otherKind(modulesFile, "the step "+text.Quote(module.Type), "an encoder with pooling")
		}
	}
	return nil
}

func checkPrompts(folder fs.FS) error {
	var settings struct {
		Default string `json:"default_prompt_name"`
		Prompts map[string]string
	}
	if err := readJSON(folder, promptsFile, &settings); err != nil && !errors.Is(err, errMissing) {
		return err
	}
	if prompt := settings.Prompts[settings.Default]; prompt != "" {
		return otherKind(promptsFile, text.Quote(prompt)+" to put before each text", "a model without such a prompt")
	}
	return nil
}
