package main

import (
	"testing"

	"cultureboard/internal/dataset"
	"cultureboard/internal/intake/media"
)

func TestMistakesInTheOpenDataFlags(t *testing.T) {
	folder := t.TempDir()
	for saying, cmd := range map[string]serveCommand{
		"--open-data-mirror must be an http or https URL":    {OpenData: true, OpenDataMirror: folder},
		"--open-data-mirror needs --open-data":               {OpenDataMirror: "https://mirror.example"},
		`--preview-hosts: "https://a.example" is not a host`: {previewFlags: previewFlags{PreviewHosts: []string{"https://a.example"}}},
		"--open-data-from: ":                                 {OpenDataFrom: scratchFile(t, "")},
	} {
		err := cmd.Validate()
		if err == nil {
			t.Fatalf("want an error that says %q", saying)
		}
		mustSay(t, err.Error(), saying)
	}
}

func TestOnlyOpenDataWithANetworkAllowsPictureHosts(t *testing.T) {
	for _, offline := range []serveCommand{{}, {OpenDataFrom: "data"}, {OpenData: true, OpenDataFrom: "data"}} {
		if hosts := offline.openDataPictureHosts(); len(hosts) > 0 {
			t.Errorf("--open-data=%t --open-data-from=%q allows %q", offline.OpenData, offline.OpenDataFrom, hosts)
		}
	}
	allowed := (&serveCommand{OpenData: true}).newPreviews(media.DefaultLimits(), nil).Hosts
	for _, set := range dataset.All() {
		for _, host := range set.PictureHosts {
			if !allowed.Allows("https://" + host + "/a.png") {
				t.Errorf("%s of %s is not among %q", host, set.Name, allowed)
			}
		}
	}
}
