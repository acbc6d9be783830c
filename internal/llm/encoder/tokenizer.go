package encoder

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// tokenizerSettings is what is read of tokenizer.json. Its padding to 128 tokens would only cost time, and
// sentence-transformers sets its truncation aside for max_seq_length.
type tokenizerSettings struct {
	Added []struct {
		ID         int32
		Content    string
		Normalized bool
		SingleWord bool `json:"single_word"`
	} `json:"added_tokens"`
	Normalizer   splitter
	PreTokenizer struct{ Type string } `json:"pre_tokenizer"`
	Model        struct {
		Type         string
		Unknown      string          `json:"unk_token"`
		Continuation string          `json:"continuing_subword_prefix"`
		MaxLetters   int             `json:"max_input_chars_per_word"`
		Vocabulary   json.RawMessage `json:"vocab"`
	}
}

// tokenizer is BERT's: a text is split into words, and each word into the longest pieces that the vocabulary has.
type tokenizer struct {
	splitter splitter
	ids      map[string]int32
	// added finds the tokens that stand for themselves wherever they are written, such as [SEP].
	added *regexp.Regexp
	// continuation comes before a piece that does not start its word.
	continuation          string
	start, end, unknown   int32
	maxLetters, maxTokens int
}

func readTokenizer(folder fs.FS, c config) (*tokenizer, error) {
	var s tokenizerSettings
	if err := readJSON(folder, tokenizerFile, &s); err != nil {
		return nil, err
	}
	kind := strings.Join([]string{s.Normalizer.Type, s.PreTokenizer.Type, cmp.Or(s.Model.Type, "WordPiece")}, " ")
	if kind != "BertNormalizer BertPreTokenizer WordPiece" {
		return nil, otherKind(tokenizerFile, "the steps "+text.Quote(kind), "BERT's WordPiece")
	}
	t := &tokenizer{splitter: s.Normalizer, continuation: s.Model.Continuation, maxLetters: s.Model.MaxLetters, maxTokens: c.MaxTokens}
	t.splitter.lowercaseFirst = c.Lowercase
	if err := json.Unmarshal(s.Model.Vocabulary, &t.ids); err != nil || len(t.ids) == 0 || t.maxLetters < 1 {
		return nil, fmt.Errorf("%s is damaged (it has no vocabulary, or no longest word)", tokenizerFile)
	}
	added := []string{"[CLS]", "[SEP]", s.Model.Unknown}
	for _, token := range s.Added {
		if token.Normalized || token.SingleWord || token.Content == "" {
			return nil, otherKind(tokenizerFile, "the added word "+text.Quote(token.Content), "a vocabulary without such words")
		}
		t.ids[token.Content] = token.ID
		added = append(added, token.Content)
	}
	isMissing := func(token string) bool { _, found := t.ids[token]; return !found }
	ids := slices.Collect(maps.Values(t.ids))
	if slices.ContainsFunc(added, isMissing) || slices.Min(ids) < 0 || int(slices.Max(ids)) >= c.Vocabulary {
		return nil, fmt.Errorf("%s is not this model's (it lacks [CLS], [SEP] or %s, or has more than %s tokens)",
			tokenizerFile, s.Model.Unknown, text.Number(c.Vocabulary))
	}
	t.start, t.end, t.unknown = t.ids["[CLS]"], t.ids["[SEP]"], t.ids[s.Model.Unknown]
	t.added = regexp.MustCompile(strings.Join(lists.Map(added, regexp.QuoteMeta), "|"))
	t.added.Longest()
	return t, nil
}

func (t *tokenizer) tokens(whole string) []int32 {
	ids, from := []int32{t.start}, 0
	for _, found := range t.added.FindAllStringIndex(whole, -1) {
		ids = t.appendWords(ids, whole[from:found[0]])
		ids = append(ids, t.ids[whole[found[0]:found[1]]])
		from = found[1]
	}
	ids = t.appendWords(ids, whole[from:])
	return append(ids[:min(len(ids), t.maxTokens-1)], t.end)
}

func (t *tokenizer) appendWords(ids []int32, part string) []int32 {
	for _, word := range t.splitter.words(part) {
		ids = append(ids, t.pieces(word)...)
	}
	return ids
}

// pieces gives the unknown token for the whole word if any part of it is not in the vocabulary.
func (t *tokenizer) pieces(word string) (ids []int32) {
	if utf8.RuneCountInString(word) > t.maxLetters {
		return []int32{t.unknown}
	}
	for prefix := ""; word != ""; prefix = t.continuation {
		id, length := t.longestPiece(prefix, word)
		if length == 0 {
			return []int32{t.unknown}
		}
		ids, word = append(ids, id), word[length:]
	}
	return ids
}

func (t *tokenizer) longestPiece(prefix, word string) (id int32, length int) {
	prefixed := prefix + word
	for length = len(word); length > 0; length-- {
		if id, found := t.ids[prefixed[:len(prefix)+length]]; found {
			return id, length
		}
	}
	return 0, 0
}
