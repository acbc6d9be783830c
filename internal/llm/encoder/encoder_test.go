package encoder

import (
	"bytes"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
)

var tiny = os.DirFS("testdata/tiny")

func TestTokensAndVectorsAreThoseOfSentenceTransformers(t *testing.T) {
	checkAgainst(t, tiny, readExpected(must(os.ReadFile("testdata/tiny.jsonl"))))
}

func TestATextsVectorDoesNotDependOnTheOthers(t *testing.T) {
	m := must(Load(tiny))
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.String(), 0, 60).Draw(t, "texts")
		together := m.Encode(texts)
		if len(together) != len(texts) {
			t.Fatalf("%d vectors", len(together))
		}
		for i, text := range texts {
			if alone := m.Encode([]string{text})[0]; !(cosine(alone, together[i]) > 0.999999) {
				t.Fatalf("%q alone is %v, and among others %v", text, alone, together[i])
			}
		}
	})
}

func TestEachKernelMultipliesAsGonumDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, inputs := tileRows*rapid.IntRange(1, 3).Draw(t, "tiles"), rapid.IntRange(1, 9).Draw(t, "inputs")
		outputs := rapid.SampledFrom([]int{5, 16, 48, 64, 128}).Draw(t, "outputs")
		// Small whole numbers add up exactly, in any order.
		numbers := func(count int) []float32 {
			return rapid.SliceOfN(rapid.Map(rapid.IntRange(-9, 9), func(n int) float32 { return float32(n) }), count, count).Draw(t, "numbers")
		}
		matrix, bias, x := numbers(outputs*inputs), numbers(outputs), numbers(rows*inputs)
		want := make([]float32, rows*outputs)
		newLinear(matrix, bias, nil).apply(want, x)
		for _, k := range kernelsHere() {
			got := make([]float32, len(want))
			if newLinear(matrix, bias, []kernel{k}).apply(got, x); !slices.Equal(got, want) {
				t.Fatalf("the kernel of width %d gives %v, want %v", k.width, got, want)
			}
		}
	})
}

func TestGELUIsTheErrorFunctions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.OneOf(rapid.Float32Range(-9, 9), rapid.Float32Range(-1e30, 1e30), rapid.SampledFrom([]float32{-8, 8})).Draw(t, "x")
		got, want := []float32{x}, float64(x)*(1+math.Erf(float64(x)/math.Sqrt2))/2
		if gelu(got); math.Abs(float64(got[0])-want) > 2e-6*max(1, want) {
			t.Fatalf("got %v, want %v", got[0], want)
		}
	})
}

// changed is the tiny model with one file changed, or left out where the change gives nil.
func changed(name string, change func([]byte) []byte) fs.FS {
	folder := fstest.MapFS{}
	for _, file := range slices.Concat(Files(), OptionalFiles()) {
		content, _ := fs.ReadFile(tiny, file) // it lacks an optional one
		if file == name {
			content = change(content)
		}
		if content != nil {
			folder[file] = &fstest.MapFile{Data: content}
		}
	}
	return folder
}

func replacing(old, replacement string) func([]byte) []byte {
	return func(content []byte) []byte { return bytes.Replace(content, []byte(old), []byte(replacement), 1) }
}

func TestAFileThatIsMissingOrCutShortIsNamed(t *testing.T) {
	for _, name := range Files() {
		for want, change := range map[string]func([]byte) []byte{
			" is missing":              func([]byte) []byte { return nil },
			" is damaged or cut short": func(content []byte) []byte { return content[:len(content)-9] },
		} {
			if _, err := Load(changed(name, change)); err == nil || !strings.HasPrefix(err.Error(), name+want) {
				t.Errorf("got %v, want %s%s", err, name, want)
			}
		}
	}
}

func TestAModelOfAnotherKindIsRefused(t *testing.T) {
	endingIn := func(b byte) func([]byte) []byte {
		return func(content []byte) []byte {
			return append(content[:len(content)/2], bytes.Repeat([]byte{b}, len(content)-len(content)/2)...)
		}
	}
	for _, c := range []struct {
		file   string
		change func([]byte) []byte
		want   string
	}{
		{configFile, replacing(`"bert"`, `"mpnet"`), `the architecture "mpnet", and only BERT`},
		{configFile, replacing(`"gelu"`, `"gelu_new"`), `the activation "gelu_new"`},
		{configFile, replacing(`"absolute"`, `"relative_key"`), `"relative_key"`},
		{configFile, replacing(`"num_attention_heads": 4`, `"num_attention_heads": 5`), "do not fit together"},
		{configFile, replacing(`"hidden_size": 32`, `"hidden_size": 64`), "the shape [600 32], where config.json calls for [600 64]"},
		{configFile, replacing(`"num_hidden_layers": 2`, `"num_hidden_layers": 3`), "lacks the tensor encoder.layer.2."},
		{configFile, replacing(`"num_hidden_layers": 2`, `"num_hidden_layers": 1`), "has more layers"},
		{configFile, replacing(`"vocab_size": 600`, `"vocab_size": 500`), "tokenizer.json is not this model's"},
		{poolingFile, replacing(`cls_token": false`, `cls_token": true`), "cls_token"},
		{poolingFile, replacing(`"pooling_mode_mean_tokens": true`, `"pooling_mode": "max"`), `pooling by "max", and only the mean`},
		{poolingFile, replacing(`mean_tokens": true`, `mean_tokens": false`), "names no pooling"},
		{modulesFile, replacing("models.Pooling", "models.Dense"), "models.Dense"},
		{promptsFile, func([]byte) []byte { return []byte(`{"default_prompt_name": "q", "prompts": {"q": "query: "}}`) }, "before each text"},
		{tokenizerFile, replacing(`"WordPiece"`, `"Unigram"`), "Unigram"},
		{tokenizerFile, replacing(`"normalized":false`, `"normalized":true`), "the added word"},
		{weightsFile, replacing(`"F32"`, `"I32"`), "as I32, and only F32"},
		{weightsFile, func([]byte) []byte { return []byte("version 1\noid sha256:0\nsize 9\n") }, "Git LFS pointer"},
		{weightsFile, endingIn(0), "ends in zeros"},
		{weightsFile, endingIn(0xFF), "what is no number"},
	} {
		if _, err := Load(changed(c.file, c.change)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.file, err, c.want)
		}
	}
}

func TestOtherWaysToPublishTheSameModel(t *testing.T) {
	want := must(Load(tiny)).Encode([]string{"rice"})[0]
	for name, change := range map[string]func([]byte) []byte{
		modulesFile:  func([]byte) []byte { return nil },
		poolingFile:  replacing(`"pooling_mode_mean_tokens": true`, `"pooling_mode": "mean"`),
		sentenceFile: func([]byte) []byte { return []byte("{}") },
	} {
		if m, err := Load(changed(name, change)); err != nil || !slices.Equal(m.Encode([]string{"rice"})[0], want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
