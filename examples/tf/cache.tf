variable "token_version" {
  description = "Change it to rotate the token. The cluster is updated, not replaced."
  default     = 1
}

# Stands in for random_password, without the secrecy: its output is unknown until applied.
resource "terraform_data" "token" {
  input = "sample-token-number-${var.token_version}"
}

module "redis" {
  source     = "./redis"
  auth_token = terraform_data.token.output
}
