package encoder

import (
	"io/fs"
	"testing"
)

func FuzzText(f *testing.F) {
	m := must(Load(tiny))
	f.Add("café [SEP] 北京\xFF")
	f.Fuzz(func(t *testing.T, text string) {
		if vector := m.Encode([]string{text})[0]; !(dot(vector, vector) > 0) {
			t.Errorf("got %v", vector)
		}
	})
}

func FuzzFile(f *testing.F) {
	for at, name := range Files() {
		f.Add(uint8(at), must(fs.ReadFile(tiny, name)))
	}
	f.Fuzz(func(t *testing.T, at uint8, content []byte) {
		m, err := Load(changed(Files()[int(at)%len(Files())], func([]byte) []byte { return content }))
		if err == nil && len(m.Encode([]string{"café [SEP] and rice"})) != 1 {
			t.Error("there is no vector")
		}
	})
}
