-- A receipt is written in its action's own transaction, and so with the patient's rights. The API does not serve this schema.
grant usage on schema requests to authenticated;
alter table requests.receipts enable row level security;
create policy wellpath_own on requests.receipts to authenticated using (patient_id = auth.uid());
grant select, insert, delete on requests.receipts to authenticated;
