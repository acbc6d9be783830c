// Command dist builds the release archives and their checksums. It runs from the root of the repository.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	version := flag.String("version", "dev", "the version to build in")
	out := flag.String("out", "dist", "the folder to write to")
	flag.Parse()
	log.SetFlags(0)
	if err := release(*version, *out, flag.Args()); err != nil {
		log.Fatal("dist: ", err)
	}
}

const program = "./cmd/cultureboard"

// platform is a system and a processor, as Go names them.
type platform struct{ system, processor string }

func (p platform) goCommand(args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.system, "GOARCH="+p.processor)
	command.Stderr = os.Stderr
	return command.Output()
}

func release(version, out string, platforms []string) error {
	if len(platforms) == 0 {
		return errors.New("name at least one platform, such as linux/amd64")
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, given := range platforms {
		system, processor, ok := strings.Cut(given, "/")
		if !ok {
			return fmt.Errorf("%q is not a platform such as linux/amd64", given)
		}
		name, content, err := platform{system, processor}.archive(version)
		if err != nil {
			return fmt.Errorf("%s: %w", given, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), content, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
		log.Print(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

func (p platform) archive(version string) (name string, content []byte, err error) {
	stage, err := os.MkdirTemp("", "cultureboard-dist-")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	name = strings.Join([]string{"cultureboard", version, p.system, p.processor}, "_")
	folder := filepath.Join(stage, name)
	ldflags := "-s -w -X main.version=" + version
	if _, err := p.goCommand("build", "-trimpath", "-ldflags", ldflags, "-o", folder+string(filepath.Separator), program); err != nil {
		return "", nil, err
	}
	thirdParty := filepath.Join(folder, "third-party")
	if err := errors.Join(copyFile("LICENSE", folder), copyFile("README.md", folder), p.copyLicences(thirdParty)); err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	if p.system == "windows" {
		archive := zip.NewWriter(&packed)
		err = errors.Join(archive.AddFS(os.DirFS(stage)), archive.Close())
		return name + ".zip", packed.Bytes(), err
	}
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	err = errors.Join(archive.AddFS(os.DirFS(stage)), archive.Close(), compressed.Close())
	return name + ".tar.gz", packed.Bytes(), err
}
