package route_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
)

func TestPrivateLinksAreReadHoweverTheyArePasted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	word := func(letters string, length int) (made string) {
		for range length {
			made += pick(strings.Split(letters, "")...)
		}
		return made
	}
	for range 500 {
		var want []route.PrivateLink
		var pasted string
		for range 1 + random.IntN(route.MaxOtherLinks) {
			link := route.PrivateLink{ID: word("abcxyz234567", 12), Token: word("0123456789abcdef", 40)}
			want = append(want, link)
			pasted += pick("", "<", "(", `"`, "[run](") + pick("", "board.invalid", "https://board.invalid:8080") +
				"/submissions/" + link.ID + pick("?", "/?", "/failures?country=NG&", "/entry?group=south&amp;") + "token=" + link.Token +
				pick("", "#apart", "&utm_source=mail", "&other_links=%2Fsubmissions%2Faaaaaaaaaaaa%3Ftoken%3Dx") +
				pick("", ">", ").", `",`) + pick(" ", "\r\n", " , ", "\u00a0")
		}
		got, err := route.ParsePrivateLinks(pasted)
		again, _ := route.ParsePrivateLinks(route.Link{}.WithOtherLinks(got).Get(route.OtherLinks))
		if err != nil || !slices.Equal(got, want) || !slices.Equal(again, want) {
			t.Fatalf("%q is read as %v, and then as %v: %v", pasted, got, again, err)
		}
	}
}

func TestWhatIsNoPrivateLinkIsRefusedAndNotQuoted(t *testing.T) {
	good := route.PrivateLink{ID: benchmark.NewID(), Token: "abc"}
	const secret = "0123456789abcdef"
	for _, bad := range []string{secret, "/submissions/short?token=" + secret, "/entries/" + good.ID + "?token=" + secret, "/submissions/%zz" + secret} {
		links, err := route.ParsePrivateLinks(bad + " " + good.String() + " " + good.String())
		if benchmark.CodeOf(err) != benchmark.Invalid || strings.Contains(err.Error(), secret) || !slices.Equal(links, []route.PrivateLink{good}) {
			t.Errorf("%s gives %v and %v", bad, links, err)
		}
	}
	var many string
	for range route.MaxOtherLinks + 1 {
		many += " " + route.SubmissionPath(benchmark.NewID())
	}
	if links, err := route.ParsePrivateLinks(many); err == nil || len(links) != route.MaxOtherLinks {
		t.Errorf("too many give %d links and %v", len(links), err)
	}
}
