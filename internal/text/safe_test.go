package text_test

import (
	"testing"

	"cultureboard/internal/text"
)

func TestFileName(t *testing.T) {
	if got := text.FileName("Made-up/Café 2.1 (long prompts)"); got != "made-up-cafe-2.1-long-prompts" {
		t.Error(got)
	}
}
