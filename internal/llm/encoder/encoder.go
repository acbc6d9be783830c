// Package encoder runs BERT sentence encoders, such as all-MiniLM-L6-v2, from the files that sentence-transformers publishes.
//
// It is our own because nothing without cgo came close. On short phrases and one thread, where ONNX Runtime encoded 577 a
// second, hugot did 28, cybertron 35 and a forward pass on gonum 74. hugot's tokenizer also takes "café" for an unknown word,
// and panics on some texts. Nearly all the work is multiplying by weights, so that has small kernels in assembly
// (linear.go), and the tokens of many phrases go through it together, with no padding.
package encoder

import (
	"fmt"
	"io/fs"
)

// The files of a model's folder.
const (
	configFile    = "config.json"
	sentenceFile  = "sentence_bert_config.json"
	poolingFile   = "1_Pooling/config.json"
	tokenizerFile = "tokenizer.json"
	weightsFile   = "model.safetensors"
	modulesFile   = "modules.json"
	promptsFile   = "config_sentence_transformers.json"
)

// Files lists what a model's folder must hold.
func Files() []string {
	return []string{configFile, sentenceFile, poolingFile, tokenizerFile, weightsFile}
}

// OptionalFiles lists what is read only to refuse a model that does more than can be done here.
func OptionalFiles() []string { return []string{modulesFile, promptsFile} }

// Model turns texts into vectors. It is safe for concurrent use.
type Model struct {
	config    config
	tokenizer *tokenizer
	*weights
}

// Load reads a model's folder. An error names the file, and what is wrong with it or cannot be run here.
func Load(folder fs.FS) (*Model, error) { return load(folder, kernelsHere()) }

func load(folder fs.FS, kernels []kernel) (*Model, error) {
	c, err := readConfig(folder)
	if err != nil {
		return nil, err
	}
	m := &Model{config: c}
	if m.tokenizer, err = readTokenizer(folder, c); err != nil {
		return nil, err
	}
	if m.weights, err = readWeights(folder, c, kernels); err != nil {
		return nil, fmt.Errorf("%s %w", weightsFile, err)
	}
	return m, nil
}

// tokensAtOnce is enough to make up for fetching the weights from memory, and so few that their states stay in a processor's cache.
const tokensAtOnce = 192

// Encode gives each text the mean of its tokens' last states. It uses one processor.
func (m *Model) Encode(texts []string) [][]float32 {
	vectors := make([][]float32, 0, len(texts))
	var waiting [][]int32
	p, tokens := &pass{Model: m}, 0
	for i, text := range texts {
		ids := m.Tokens(text)
		waiting = append(waiting, ids)
		tokens += len(ids)
		if tokens >= tokensAtOnce || i == len(texts)-1 {
			vectors = append(vectors, p.run(waiting)...)
			waiting, tokens = waiting[:0], 0
		}
	}
	return vectors
}

// Tokens gives the ids that the model reads for a text, with the marks of its start and end.
func (m *Model) Tokens(text string) []int32 { return m.tokenizer.tokens(text) }
