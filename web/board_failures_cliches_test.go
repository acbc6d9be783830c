package web_test

import (
	"net/http"
	"slices"
	"strconv"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

const leadingNames = ".leading-cliches li > a"

func TestFailuresOpenWithClichesThatFollowTheirFilters(t *testing.T) {
	t.Parallel()
	site := spiceRackSite(t)
	for query, want := range map[string]list{
		"":                  {"cumin", trickySpice, "burdock"},
		"country=DZ":        {"cumin"},
		"group=north":       {trickySpice, "burdock"},
		"kind=missing":      {"burdock"},
		"kind=hallucinated": {"cumin", trickySpice},
		"kind=exaggerated":  nil, "dimension=tools": nil, "q=cumin": nil, "prompt=DZ05": nil, "shared=all": nil, "limit=1&page=2": nil,
	} {
		page := site.Get(t, spiceRack+"/failures?"+query)
		if got := page.Texts(leadingNames); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", query, got, want)
		} else if len(want) > 0 {
			site.Get(t, href(t, page, leadingNames)).Expect(http.StatusOK, "“"+want[0]+"”")
			if all := site.Get(t, href(t, page, ".leading-cliches header a")).Texts(clicheNames); !slices.Equal(all, want) {
				t.Errorf("%s leads to %q, want %q", query, all, want)
			}
		}
	}
}

func TestALargeBoardsFailuresDoNotWaitForItsCliches(t *testing.T) {
	t.Parallel()
	site, bundle := webtest.Start(t, storetest.SQLite(t)), spiceRackBundle(t)
	for _, prompt := range bundle.Benchmark.Prompts {
		for n := 1; n <= 210; n++ {
			refusal := benchmark.Sample{Prompt: prompt.ID, ID: strconv.Itoa(n), Refused: true}
			bundle.Runs[1].Samples = append(bundle.Runs[1].Samples, refusal)
		}
	}
	site.Add(t, bundle)
	site.Get(t, spiceRack+"/failures").Expect(http.StatusOK, "still being worked out", "rice")
	site.Get(t, spiceRack+"/cliches")
	if got := site.Get(t, spiceRack+"/failures").Texts(leadingNames); !slices.Contains(got, "cumin") {
		t.Errorf("once they are ready, the failures open with %q", got)
	}
}
