-- By default PostgreSQL's statistics list the hundred patients with the most rows. On a small server that is everyone, so
-- it concludes that a newcomer has no rows, and picks plans that take seconds once they have imported some years. With a
-- list of one, it expects every other patient to have an average share.
do $$
declare
    patient_column record;
    sharded regclass[] := '{}';
begin
    -- Citus copies this setting when it shards a table, and refuses to change it afterwards.
    if to_regclass('pg_dist_partition') is not null then
        select coalesce(array_agg(logicalrelid), '{}') into sharded from pg_dist_partition;
    end if;
    for patient_column in
        select attrelid::regclass as relation, attname as name, reltuples > 0 as has_statistics
        from pg_attribute join pg_class on pg_class.oid = attrelid
        where relkind = 'r' and relnamespace::regnamespace::text in ('public', 'derived', 'storage')
            and pg_has_role(relowner, 'usage') and attname in ('patient_id', 'user_id')
            and attstattarget is distinct from 1 and attrelid <> all(sharded)
    loop
        execute format('alter table %s alter %I set statistics 1', patient_column.relation, patient_column.name);
        if patient_column.has_statistics then
            execute format('analyze %s', patient_column.relation);
        end if;
    end loop;
end $$;
