package upstream

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// pythonRepr writes a string as Python's repr does.
func pythonRepr(s string) string {
	quote := "'"
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = `"`
	}
	return quote + strings.NewReplacer(`\`, `\\`, quote, `\`+quote, "\n", `\n`, "\u00a0", `\xa0`, "\u200b", `\u200b`).Replace(s) + quote
}

func TestPythonStringsKeepTheirText(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("'\"\\xnu0 ,]é\n\u00a0\u200b")
	for range 2000 {
		var want, literals []string
		for range 3 {
			letters := make([]rune, random.IntN(6))
			for i := range letters {
				letters[i] = alphabet[random.IntN(len(alphabet))]
			}
			want = append(want, string(letters))
			literals = append(literals, pythonRepr(string(letters)))
		}
		source := "[" + strings.Join(literals, ", ") + "]"
		var got []string
		if err := json.Unmarshal([]byte(PythonToJSON(source)), &got); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s gave %q (%v), want %q", source, got, err, want)
		}
	}
}
