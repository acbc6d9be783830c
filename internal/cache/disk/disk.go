// Package disk keeps what an endpoint answered, so that it is not asked twice.
package disk

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
)

// Cache keeps one model's answers, a file for each: a checksum, then the content.
// A file that is damaged, half-written or being written fails its checksum and counts as absent, so processes need
// no lock and a killed one leaves nothing to clear up.
type Cache struct{ dir, model string }

// New places a cache below root, in a folder for the kind of answer. It writes nothing.
func New(root, kind, model string) *Cache {
	return &Cache{dir: filepath.Join(root, kind, digest(model)[:16]), model: model}
}

// NameFor is the name under which to keep the answer to a question of any length.
func NameFor(question string) string {
	name := digest(question)
	return name[:2] + "/" + name[2:]
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// Get is what was put under a name, or nil.
func (c *Cache) Get(name string) []byte {
	stored, err := os.ReadFile(filepath.Join(c.dir, name))
	if err != nil || len(stored) <= sha256.Size {
		return nil
	}
	sum, content := stored[:sha256.Size], stored[sha256.Size:]
	if !bytes.Equal(sum, c.checksum(name, content)) {
		return nil
	}
	return content
}

// Put keeps content under a name, which is a path with slashes.
func (c *Cache) Put(name string, content []byte) error {
	path := filepath.Join(c.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return os.WriteFile(path, append(c.checksum(name, content), content...), 0o640)
}

// checksum covers the model and the name too, so that no file can pass for another.
func (c *Cache) checksum(name string, content []byte) []byte {
	sum := sha256.Sum256(append([]byte(c.model+"\x00"+name+"\x00"), content...))
	return sum[:]
}
