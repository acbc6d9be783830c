package web_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/preview/previewtest"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func siteWithPreviews(t *testing.T, host *previewtest.Host, adjustments ...func(*webtest.Options)) *webtest.FullSite {
	listed := func(o *webtest.Options) {
		o.Previews.Hosts, o.Previews.Transport = host.Listed(), host.Client().Transport
	}
	return webtest.StartFull(t, storetest.SQLite(t), append(adjustments, listed)...)
}

// shownWidths loads a page with all of its pictures, and gives their own widths: 720 for a preview, 480 for the placeholder.
func shownWidths(t *testing.T, browser *webtest.Browser, address string) []int {
	t.Helper()
	browser.AllowScripts(t, true)
	browser.Load(t, address)
	widths := webtest.Evaluate[[]int](t, browser, `Promise.all([...document.querySelectorAll("main img")].map(async (image) => {
		image.loading = "eager";
		await image.decode();
		return image.naturalWidth;
	}))`)
	if errors := browser.ConsoleErrors(); len(errors) > 0 {
		t.Errorf("%s: the console says %q", address, errors)
	}
	return widths
}

func TestPreviewsShowInABrowserAndEachIsFetchedOnce(t *testing.T) {
	t.Parallel()
	host := previewtest.Start(t, previewtest.ServePicture)
	browser, site := webtest.OpenBrowser(t), siteWithPreviews(t, host)
	bundle, pictures := drawings(t, host.URL)
	site.Add(t, bundle)
	if asked := host.Requests(); len(asked) > 0 {
		t.Fatalf("before any reader came, the host got %q", asked)
	}
	pages := []browsed{
		{path: "/benchmarks/drawings/gallery?limit=48", filters: true}, {path: "/benchmarks/drawings/prompts/NG0"},
		{path: "/benchmarks/drawings/finding?descriptor=dull"}, {path: "/entries/{drawings}/sample?prompt=NG0"},
	}
	for _, page := range pages {
		if widths := shownWidths(t, browser, site.Address(t, page.path)); !slices.Equal(slices.Compact(widths), []int{720}) {
			t.Errorf("%s shows pictures of the widths %v", page.path, widths)
		}
	}
	browse(t, browser, site.Site, pages)

	want := list{"/inputs/NG0.png"}
	for _, picture := range pictures {
		want = append(want, picture.path())
	}
	if asked := slices.Sorted(slices.Values(host.Requests())); !slices.Equal(asked, slices.Sorted(slices.Values(want))) {
		t.Errorf("the host got %q", asked)
	}
	site.Check(t,
		scenario{Path: pages[1].path, Has: list{`.wall > figure.input:first-child img[alt^="The input"]`}, Says: list{"given to the models"}},
		scenario{Path: pages[2].path, Has: list{".gallery ~ .columns"}},
		scenario{Path: pages[3].path, Says: list{"Open the full picture on 127.0.0.1"}},
		scenario{Path: "/entries/{drawings}/media?prompt=NG0", Status: http.StatusNotFound},
		scenario{Path: "/benchmarks/drawings/input", Status: http.StatusBadRequest},
	)
	packed := site.Get(t, "/api/v1/benchmarks/drawings/archive.zip").Body
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil || slices.ContainsFunc(archive.File, func(file *zip.File) bool { return strings.HasSuffix(file.Name, ".jpg") }) {
		t.Errorf("the archive holds a preview, or cannot be read: %v", err)
	}
}

func TestABadHostCostsAPlaceholderAndNoOtherHostIsAsked(t *testing.T) {
	t.Parallel()
	unlisted := previewtest.Start(t, previewtest.ServePicture)
	resume := make(chan struct{})
	host := previewtest.Start(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasPrefix(r.URL.Path, "/inputs/"):
			<-resume
		case strings.Contains(r.URL.Path, alder):
			http.Redirect(w, r, unlisted.URL+r.URL.EscapedPath(), http.StatusFound)
		default:
			_, _ = w.Write([]byte("<html>Made-up error</html>"))
		}
	})
	defer close(resume)
	browser := webtest.OpenBrowser(t)
	site := siteWithPreviews(t, host, func(o *webtest.Options) { o.Previews.Wait = 500 * time.Millisecond })
	bundle, _ := drawings(t, host.URL)
	elsewhere, _ := drawings(t, unlisted.URL)
	elsewhere.Benchmark.ID = "elsewhere"
	site.Add(t, bundle, elsewhere)
	if widths := shownWidths(t, browser, site.URL+"/benchmarks/drawings/prompts/NG0"); len(widths) < 3 || slices.Max(widths) != 480 {
		t.Errorf("the pictures have the widths %v", widths)
	}
	for _, page := range (list{"gallery", "prompts/NG0"}) {
		if widths := shownWidths(t, browser, site.URL+"/benchmarks/elsewhere/"+page); len(widths) > 0 {
			t.Errorf("%s has pictures of the widths %v", page, widths)
		}
	}
	site.Check(t,
		scenario{Path: "/entries/{elsewhere}/thumbnail?prompt=NG0", Status: http.StatusNotFound},
		scenario{Path: "/benchmarks/elsewhere/input?prompt=NG0", Status: http.StatusNotFound},
	)
	if asked := unlisted.Requests(); len(asked) > 0 {
		t.Errorf("the unlisted host got %q", asked)
	}
}

func TestAPictureIsPreviewedOnlyWhileItIsPublic(t *testing.T) {
	t.Parallel()
	host := previewtest.Start(t, previewtest.ServePicture)
	browser, site := webtest.OpenBrowser(t), siteWithPreviews(t, host)
	bundle, _ := gallery(t, "")
	bundle.Runs = nil
	site.Add(t, bundle)
	results := fmt.Sprintf(`{"prompt":"p","media":"%s/a.png","ratings":[{"scores":{"fit":0,"disturbing":1},"tags":["dull"]}]}`, host.URL)
	sub := site.InReview(t, "gallery", alder, []byte(results))
	private := func(path string) string { return "/submissions/" + sub.ID + path + "prompt=p&token=" + sub.Token }
	for _, path := range (list{"/gallery?", "/prompts/p?", "/finding?descriptor=dull&", "/entry/sample?"}) {
		if widths := shownWidths(t, browser, site.URL+private(path)); len(widths) > 0 || webtest.Evaluate[bool](t, browser, `!document.querySelector(".tabs")`) {
			t.Errorf("%s has pictures of the widths %v, or is an error", path, widths)
		}
	}
	session := site.SignIn(t, "keeper", nil)
	site.Do(t, http.MethodGet, private("/entry/thumbnail?"), session.Header).Expect(http.StatusNotFound)
	if asked := host.Requests(); len(asked) > 0 {
		t.Fatalf("for a private submission, the host got %q", asked)
	}

	entry := site.Approve(t, sub).Entry
	thumbnail := "/entries/" + entry + "/thumbnail?prompt=p"
	site.Check(t,
		scenario{Path: thumbnail, Type: "image/jpeg"},
		scenario{Path: "/benchmarks/gallery/gallery", Has: list{".veil img"}, Lacks: list{"main a:not(.veil) img"}},
		scenario{Path: "/entries/" + entry + "/sample?prompt=p", Has: list{"details.sensitive summary .veil img"}},
	)
	site.Action(t, session, "/review/entries/"+entry+"/sample?prompt=p", "part", "content", "hidden", "true").Expect(http.StatusSeeOther)
	site.Check(t,
		scenario{Path: thumbnail, Status: http.StatusNotFound},
		scenario{Path: "/benchmarks/gallery/gallery", Lacks: list{".gallery li"}},
		scenario{Path: "/benchmarks/gallery/prompts/p", Lacks: list{".wall"}},
	)
}
