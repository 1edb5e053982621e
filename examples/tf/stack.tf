variable "password" {
  description = "The service answers with ****. Only a new password plans an update."
  default     = "first-correct-horse"
  sensitive   = true
}

resource "example_cloudformation_stack" "database" {
  name          = "database"
  template_body = file("${path.module}/database.yaml")
  parameters    = { Password = var.password }
}

resource "example_cloudformation_stack_set" "databases" {
  name          = "databases"
  template_body = file("${path.module}/database.yaml")
  parameters    = { Password = var.password }
  accounts      = ["111122223333", "444455556666"]
}
