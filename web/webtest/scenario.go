package webtest

import (
	"cmp"
	"net/http"
	"strings"
	"testing"
)

// Scenario is a request, with what its answer must and must not hold.
type Scenario struct {
	// Method is GET, Status 200 and Type HTML unless they are set.
	Method, Path string
	Status       int
	Type         string
	// Location is where a redirect must lead.
	Location string
	// Says and Omits are looked for in the answer's Text.
	Says, Omits []string
	// Has and Lacks are selectors.
	Has, Lacks []string
}

// Check runs each scenario as a subtest.
func (s *Site) Check(t *testing.T, scenarios ...Scenario) {
	t.Helper()
	for _, want := range scenarios {
		method := cmp.Or(want.Method, http.MethodGet)
		t.Run(method+" "+want.Path[:min(len(want.Path), 100)], func(t *testing.T) { want.check(t, s.Do(t, method, want.Path, nil)) })
	}
}

func (want Scenario) check(t *testing.T, r *Response) {
	r.Expect(cmp.Or(want.Status, http.StatusOK), want.Says...)
	if location := r.Header.Get("Location"); location != want.Location {
		t.Errorf("leads to %q, want %q", location, want.Location)
	}
	if mediaType := cmp.Or(want.Type, HTML); want.Location == "" && r.Type() != mediaType {
		t.Errorf("is %s, want %s", r.Type(), mediaType)
	}
	text := r.Text()
	for _, words := range want.Omits {
		if at := strings.Index(text, words); at >= 0 {
			t.Errorf("says %q: %.200s", words, text[max(0, at-80):])
		}
	}
	for _, selector := range want.Has {
		if r.Page().Find(selector).Length() == 0 {
			t.Errorf("has no %s", selector)
		}
	}
	for _, selector := range want.Lacks {
		if r.Page().Find(selector).Length() > 0 {
			t.Errorf("has %s", selector)
		}
	}
}
