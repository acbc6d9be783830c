package encoder

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"
)

type weights struct {
	// words, positions and tokenTypes have a row for each.
	words, positions, tokenTypes []float32
	inputNorm                    layerNorm
	layers                       []layer
}

type layer struct {
	query, key, value, attended *linear
	attendedNorm                layerNorm
	widen, narrow               *linear
	outputNorm                  layerNorm
}

// tensors reads one tensor after another, and keeps the first failure.
type tensors struct {
	file    safetensors.SafeTensors
	config  config
	kernels []kernel
	err     error
}

func readWeights(folder fs.FS, c config, kernels []kernel) (*weights, error) {
	content, err := readFile(folder, weightsFile)
	if err != nil {
		return nil, err
	}
	t := &tensors{config: c, kernels: kernels}
	if t.file, err = safetensors.Deserialize(content); err != nil {
		return nil, fmt.Errorf("is damaged or cut short, or a Git LFS pointer (%w)", err)
	}
	w := &weights{
		words:      t.floats("embeddings.word_embeddings.weight", c.Vocabulary, c.Width),
		positions:  t.floats("embeddings.position_embeddings.weight", c.Positions, c.Width),
		tokenTypes: t.floats("embeddings.token_type_embeddings.weight", c.TokenTypes, c.Width),
		inputNorm:  t.layerNorm("embeddings.LayerNorm"),
	}
	for n := 0; n < c.Layers && t.err == nil; n++ {
		w.layers = append(w.layers, t.layer(n))
	}
	if _, hasMore := t.file.Tensor(layerName(c.Layers) + "output.dense.weight"); hasMore {
		return nil, fmt.Errorf("has more layers than the %d of %s", c.Layers, configFile)
	}
	return w, t.err
}

func layerName(n int) string { return fmt.Sprintf("encoder.layer.%d.", n) }

func (t *tensors) layer(n int) layer {
	name, width, inner := layerName(n), t.config.Width, t.config.InnerWidth
	return layer{
		query:        t.linear(name+"attention.self.query", width, width),
		key:          t.linear(name+"attention.self.key", width, width),
		value:        t.linear(name+"attention.self.value", width, width),
		attended:     t.linear(name+"attention.output.dense", width, width),
		attendedNorm: t.layerNorm(name + "attention.output.LayerNorm"),
		widen:        t.linear(name+"intermediate.dense", width, inner),
		narrow:       t.linear(name+"output.dense", inner, width),
		outputNorm:   t.layerNorm(name + "output.LayerNorm"),
	}
}

func (t *tensors) linear(name string, inputs, outputs int) *linear {
	matrix, bias := t.floats(name+".weight", outputs, inputs), t.floats(name+".bias", outputs)
	if t.err != nil {
		return nil
	}
	// A download that broke off can leave a file of the right length that ends in zeros.
	if lastRow := matrix[len(matrix)-inputs:]; dot(lastRow, lastRow) == 0 {
		t.err = fmt.Errorf("is damaged or cut short (%s ends in zeros)", name)
	}
	return newLinear(matrix, bias, t.kernels)
}

func (t *tensors) layerNorm(name string) layerNorm {
	return layerNorm{t.floats(name+".weight", t.config.Width), t.floats(name+".bias", t.config.Width), t.config.Epsilon}
}

func (t *tensors) floats(name string, shape ...int) []float32 {
	if t.err != nil {
		return nil
	}
	tensor, found := t.file.Tensor(name)
	switch {
	case !found:
		t.err = fmt.Errorf("lacks the tensor %s", name)
	case tensor.DType() != safetensors.F32:
		t.err = fmt.Errorf("holds %s as %s, and only F32 can be run here", name, tensor.DType())
	case !slices.EqualFunc(tensor.Shape(), shape, func(has uint64, wanted int) bool { return has == uint64(wanted) }):
		t.err = fmt.Errorf("gives %s the shape %v, where %s calls for %v", name, tensor.Shape(), configFile, shape)
	}
	if t.err != nil {
		return nil
	}
	values := make([]float32, len(tensor.Data())/4)
	_, t.err = binary.Decode(tensor.Data(), binary.LittleEndian, values)
	isNoNumber := func(value float32) bool { return math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) }
	if slices.ContainsFunc(values, isNoNumber) {
		t.err = fmt.Errorf("is damaged (%s holds what is no number)", name)
	}
	return values
}
