package route_test

import (
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
)

func parse(t rapid.TB, address string) (route.Link, error) {
	t.Helper()
	parsed, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return route.Parse(parsed)
}

func TestAddressesHaveOneForm(t *testing.T) {
	l, err := parse(t, "/b?page=3&utm_source=news&at=2&country=+NG&country=+NG&metric=hal&sort=")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{l.String(), "/b?metric=hal&country=NG&at=2&page=3"},
		{l.With(route.Page, "4").String(), "/b?metric=hal&country=NG&at=2&page=4"},
		{l.Without(route.Metric).String(), "/b?country=NG&at=2"},
		{l.To("/c", route.Metric).String(), "/c?metric=hal&at=2"},
		{route.ModelPath("Made-up/Model 2"), "/models/made-up%2Fmodel-2"},
		{route.TablePath("b", route.Leaderboard), "/api/v1/benchmarks/b/leaderboard"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestMistakesInAnAddress(t *testing.T) {
	for query, saying := range map[string]string{
		"contry=NG": `did you mean "country"`, "Metric=hal": `did you mean "metric"`, "metric=a&metric=b": "more than once", "q=%zz": "not well formed", "q=%ff": "not valid text",
	} {
		if _, err := parse(t, "/b?"+query); benchmark.CodeOf(err) != benchmark.Invalid || !strings.Contains(err.Error(), saying) {
			t.Errorf("%s: %v", query, err)
		}
	}
}

func TestAnyTextSurvivesAnAddress(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.TrimSpace(strings.ReplaceAll(rapid.String().Draw(t, "text"), "\x00", ""))
		want := route.Link{Path: "/b"}.With("category", text).With(route.Sort, "-gap")
		if got, err := parse(t, want.String()); got != want || err != nil {
			t.Fatal(got, err)
		}
	})
}

func TestSeveralCountriesHaveOneForm(t *testing.T) {
	for _, query := range []string{
		"country=CN,HK,KR", "country=kor,+cn,HK,CN", "country=KR&country=&country=HK%2CCN",
		"country=Korea,+Republic+of&country=Hong+Kong&country=China", "country=Hong+Kong,+China,Korea,+Republic+of,CHN",
	} {
		if l, err := parse(t, "/b?"+query); err != nil || l.String() != "/b?country=CN,HK,KR" {
			t.Errorf("%s: got %s, %v", query, l, err)
		}
	}
}
