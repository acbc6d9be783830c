package embedding

import (
	"encoding/binary"

	"cultureboard/internal/cache/disk"
)

// firstVector names a copy of the first vector that was cached. It tells a later run, whatever its texts, how long the
// model's vectors are.
const firstVector = "first"

// cache keeps one model's vectors as little-endian float32s.
type cache struct{ files *disk.Cache }

func (c *cache) get(text string) []float32 { return c.read(disk.NameFor(text)) }

func (c *cache) put(texts []string, vectors [][]float32) error {
	if len(c.read(firstVector)) == 0 {
		if err := c.write(firstVector, vectors[0]); err != nil {
			return err
		}
	}
	for i, text := range texts {
		if err := c.write(disk.NameFor(text), vectors[i]); err != nil {
			return err
		}
	}
	return nil
}

// read gives an empty vector for a name that is not cached.
func (c *cache) read(name string) []float32 {
	packed := c.files.Get(name)
	vector := make([]float32, len(packed)/4)
	_, _ = binary.Decode(packed, binary.LittleEndian, vector) // It fails only for too few bytes.
	return vector
}

func (c *cache) write(name string, vector []float32) error {
	packed, _ := binary.Append(nil, binary.LittleEndian, vector) // It fails only for a type of no fixed size.
	return c.files.Put(name, packed)
}
