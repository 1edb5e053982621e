package records

import (
	"bytes"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

const (
	saltSize         = 16
	digestIterations = 100_000
)

// Digest stands for a secret. It is salted and slow.
type Digest struct {
	Salt []byte `json:"salt"`
	Sum  []byte `json:"digest"`
}

// NewDigest returns a Digest of secret, which n describes.
func NewDigest(n *shape.Node, secret tftypes.Value) (d Digest, err error) {
	d.Salt = make([]byte, saltSize)
	_, _ = rand.Read(d.Salt) // It never fails.
	d.Sum, err = d.sum(n, secret)
	return d, err
}

// Forgotten returns a Digest that no secret has. It says that there is a secret, and not which.
func Forgotten() Digest { return Digest{make([]byte, saltSize), make([]byte, sha256.Size)} }

// IsForgotten reports whether d is of no secret.
func (d Digest) IsForgotten() bool { return bytes.Equal(d.Sum, Forgotten().Sum) }

// IsOf reports whether d was made from secret.
func (d Digest) IsOf(n *shape.Node, secret tftypes.Value) bool {
	if d.IsForgotten() {
		return false
	}
	sum, err := d.sum(n, secret)
	return err == nil && bytes.Equal(sum, d.Sum)
}

func (d Digest) sum(n *shape.Node, secret tftypes.Value) ([]byte, error) {
	return pbkdf2.Key(sha256.New, encode(n, secret), d.Salt, digestIterations, sha256.Size)
}

// Digests holds a digest under each address of a secret.
type Digests map[Address]Digest

// Of returns the digest of the secret at s.
func (d Digests) Of(s *shape.Site) (Digest, bool) {
	if len(d) > 0 && s.Up != nil {
		for _, address := range everyAddress(s) {
			if digest := d[address]; len(digest.Salt) == saltSize && len(digest.Sum) == sha256.Size {
				return digest, true
			}
		}
	}
	return Digest{}, false
}

// Set records digest for the secret at s.
func (d Digests) Set(s *shape.Site, digest Digest) {
	for _, address := range Addresses(s) {
		d[address] = digest
	}
}

// Forget makes the digest at s, if it has one, fit no secret. It finds it under every
// spelling of the element's key.
func (d Digests) Forget(s *shape.Site) {
	old, ok := d.Of(s)
	for address, digest := range d {
		if ok && bytes.Equal(digest.Salt, old.Salt) {
			d[address] = Forgotten()
		}
	}
}
