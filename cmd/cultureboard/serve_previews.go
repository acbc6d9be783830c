package main

import (
	"log/slog"
	"path/filepath"
	"slices"

	"cultureboard/internal/intake/media"
	"cultureboard/internal/preview"
)

type previewFlags struct {
	PreviewHosts []string `placeholder:"HOST" help:"Show thumbnails of published pictures that are on these hosts, each as HOST or HOST:PORT."`
	PreviewSpace byteSize `default:"2 GiB" help:"Space for those thumbnails in the data folder."`
}

func (cmd *serveCommand) newPreviews(limits media.Limits, log *slog.Logger) *preview.Service {
	hosts, _ := preview.ParseHosts(slices.Concat(cmd.PreviewHosts, cmd.openDataPictureHosts())) // Validate has refused a bad one
	// Some hosts, such as Wikimedia's, want to know whom they can reach about a program's requests.
	userAgent := "Cultureboard/" + currentVersion() + " (thumbnails for a leaderboard)"
	if cmd.BaseURL != "" {
		userAgent += " (+" + cmd.BaseURL + ")"
	}
	return preview.New(preview.Config{
		Hosts: hosts, Dir: filepath.Join(cmd.Store.DataDir, "previews"), Bytes: int64(cmd.PreviewSpace),
		Limits: limits, UserAgent: userAgent, Log: log,
	})
}
