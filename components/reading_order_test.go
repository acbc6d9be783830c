package components_test

import (
	"strings"
	"testing"

	"cultureboard/components"
)

func TestInReadingOrderChangesOnlyWhatIsShown(t *testing.T) {
	visibly := strings.NewReplacer("\u2068", "[", "\u2069", "]")
	for _, want := range []struct{ given, shown string }{
		{`<title>אלון: 53% &amp; &lt;b&gt;</title>`, `<title>[אלון]: 53% &amp; &lt;b&gt;</title>`},
		{`<option value="אלון">אלון (3)</option>`, `<option value="אלון">[אלון] (3)</option>`},
		{`<a href="?q=אלון" title="אלון, &#34;3&#34;">`, `<a href="?q=אלון" title="[אלון], &#34;3&#34;">`},
		{`<bdi>كوارع, a dish</bdi> אלון`, `<bdi dir="ltr">[كوارع], a dish</bdi> [אלון]`},
		{`<q dir="auto" class="a">GPT رسم الطبق الخطأ</q>`, `<q class="a" dir="rtl">GPT رسم الطبق الخطأ</q>`},
		{
			`<li dir="auto"><li>ام</li> <b>علي</b> is a dish</li>אלון`,
			`<li dir="ltr"><li>ام</li> <b>علي</b> is a dish</li>[אלון]`,
		},
		{`<input value="אלון 3" dir="auto"><p>אלון</p>`, `<input value="אלון 3" dir="auto"><p>[אלון]</p>`},
		{given: `<textarea dir="auto">אלון, a</textarea><pre><code>אלון</code> a</pre><script>"אלון a"</script>`},
		{given: `<bdi>Alder</bdi> &#39;53%&#39;`},
	} {
		if want.shown == "" {
			want.shown = want.given
		}
		if got := visibly.Replace(string(components.InReadingOrder([]byte(want.given)))); got != want.shown {
			t.Errorf("%s becomes\n%s, want\n%s", want.given, got, want.shown)
		}
	}
}

func TestARightToLeftNameIsFoundWhereverItStands(t *testing.T) {
	for before := range 20 {
		for _, after := range []string{"", " – and then more than eight bytes"} {
			page := strings.Repeat("a", before) + "é م" + after
			if string(components.InReadingOrder([]byte(page))) == page {
				t.Errorf("%q is left as it was", page)
			}
		}
	}
}
